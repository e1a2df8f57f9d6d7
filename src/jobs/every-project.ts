import { setTimeout } from 'node:timers/promises';
import type { Project } from '../write/project.ts';
import { NoSuchProject, type Projects } from '../write/projects.ts';
import { repeat } from './repeat.ts';
import { type Jobs, startJobs } from './start.ts';

const FIND_EVERY_MS = 30_000;
// Projects are opened one by one, so that their jobs do not all look at the same moment.
const BETWEEN_OPENS_MS = 25;
const PATIENCE_MS = 1000;
// With many projects each looks later and less often, so that the first requests go first and an idle server stays idle.
const IDLE_MS_PER_PROJECT = 200;

/** Gives each project jobs of its own, those that another process creates too, until it is dropped. */
export function startJobsOfAll(
  projects: Projects,
  onError: (job: string, error: unknown, project?: string) => void,
): Jobs {
  const running = new Map<Project, Jobs>();
  const stopping = new Set<Promise<void>>();
  const start = (project: Project): void => {
    const report = async (job: string, error: unknown): Promise<void> => {
      const wasDropped = (await projects.explain(error, project)) instanceof NoSuchProject;
      if (!wasDropped) onError(job, error, project.name);
    };
    running.set(
      project,
      startJobs(project, report, () => projects.ready.size * IDLE_MS_PER_PROJECT),
    );
  };
  const stop = (project: Project): void => {
    const stopped = running.get(project)?.stop();
    if (!stopped) return;
    running.delete(project);
    stopping.add(stopped);
    void stopped.then(() => stopping.delete(stopped));
  };
  for (const project of projects.ready.values()) start(project);
  projects.on('opened', start).on('gone', stop);

  async function openTheRest(stopped: AbortSignal): Promise<void> {
    for (const name of await projects.list()) {
      if (projects.ready.has(name) || stopped.aborted) continue;
      const opened = Promise.resolve(projects.open(name)).catch((error) => {
        if (!(error instanceof NoSuchProject)) onError('open', error, name);
      });
      await Promise.race([opened, setTimeout(PATIENCE_MS, undefined, { ref: false })]);
      await setTimeout(BETWEEN_OPENS_MS);
    }
  }
  const finding = repeat(openTheRest, { everyMs: () => FIND_EVERY_MS, restMs: () => 0 }, (error) =>
    onError('find projects', error),
  );

  return {
    async stop() {
      projects.off('opened', start).off('gone', stop);
      for (const project of running.keys()) stop(project);
      await Promise.all([finding.stop(), ...stopping]);
    },
  };
}
