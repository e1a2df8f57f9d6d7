import { type Opened, openProjects } from '../../app/open-projects.ts';
import type { Flags } from '../../app/setting.ts';
import { startJobs } from '../../jobs/start.ts';
import { exportAuthority } from '../../store/authority/export.ts';
import { countHiddenSpans } from '../../store/derived/bundles.ts';
import { isUnavailable } from '../../store/errors.ts';
import { findImported, rememberImported } from '../../store/imported-files.ts';
import type { StoreLocation } from '../../store/open.ts';
import { storeSink } from '../../write/append-batch.ts';
import { catchUp } from '../../write/catch-up.ts';
import { shrinkDeltas } from '../../write/roll-up.ts';
import { warn } from '../output/terminal.ts';
import type { Backend } from './backend.ts';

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
    (await import('./local-query.ts')).queryProject({ projects, project })(document, variables),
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
