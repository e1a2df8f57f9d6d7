import { type Opened, openProjects } from '../../app/open-projects.js';
import type { Flags } from '../../app/setting.js';
import { startJobs } from '../../jobs/start.js';
import { exportAuthority } from '../../store/authority/export.js';
import { countHiddenSpans } from '../../store/derived/bundles.js';
import { isUnavailable } from '../../store/errors.js';
import { findImported, rememberImported } from '../../store/imported-files.js';
import type { StoreLocation } from '../../store/open.js';
import { storeSink } from '../../write/append-batch.js';
import { catchUp } from '../../write/catch-up.js';
import { shrinkDeltas } from '../../write/roll-up.js';
import { warn } from '../output/terminal.js';
import type { Backend } from './backend.js';

export const openForCommand = (flags: Flags, location: StoreLocation, project?: string): Promise<Opened> =>
  openProjects(
    flags,
    location,
    {
      onUpkeepError: (error) => warn(`The store has a fault: ${(error as Error).message}`),
      onNotice: warn,
    },
    project,
  );

export const localBackend = ({ projects, project }: Opened): Backend => ({
  query: async (document, variables) =>
    (await import('./local-query.js')).queryProject({ projects, project })(document, variables),
  policy: async () => project.policy,
  append: storeSink(project),
  async catchUp() {
    await catchUp(project);
    await shrinkDeltas(project);
    return { hiddenSpans: (await countHiddenSpans(project.writer)).spans };
  },
  findImported: (asked) => findImported(project.writer, asked),
  rememberImported: (files) => rememberImported(project.writer, files),
  exportTo: (write) => exportAuthority(project.store, project.writer, write),
  close: () => project.store.close(),
});

/** For a command that never ends: no server may be there to sum the turns that it leaves pending. */
export function localBackendWithJobs(opened: Opened): Backend {
  const { project } = opened;
  const jobs = startJobs(project, (job, error) => {
    if (!isUnavailable(error)) warn(`The background job "${job}" failed: ${(error as Error).message}`);
  });
  return { ...localBackend(opened), close: () => jobs.stop().then(() => project.store.close()) };
}
