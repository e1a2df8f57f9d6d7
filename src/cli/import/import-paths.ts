import { UnreadableFile, WHAT_WE_READ } from '../../sources/files/file-chunk.ts';
import { FolderImport } from './folder-import.ts';
import { importByItself, rootsOfPath } from './named-paths.ts';
import { agentRoots, listFiles, type Root } from './roots.ts';
import type { ImportRun } from './run.ts';
import { type AgentFolder, agentFolders } from './summary.ts';

const NO_AGENTS =
  'No transcripts found. If the tools keep them elsewhere, set CLAUDE_CONFIG_DIR or CODEX_HOME, or run "turnledger import FOLDER".';

export interface Wanted {
  paths: readonly string[];
  /** Present with --agents. It is told what their folders hold, before any of it is read. */
  onAgents: ((folders: AgentFolder[]) => Promise<void>) | undefined;
}

async function importRoots(run: ImportRun, roots: Root[], { onAgents }: Wanted): Promise<void> {
  const listed = await listFiles(run, roots);
  await onAgents?.(agentFolders(roots, listed));
  // Asking opens the store, which is then shared, and shows a wrong address at once.
  if (run.options.follow) await run.policy();
  await new FolderImport(run, roots).read(listed, () =>
    run.warn('Following new and growing files. Ctrl-C stops. "turnledger serve" shows them in the inspector.'),
  );
  const hasOurs = [...run.outcomes.values()].some((outcome) => outcome !== 'passedOver');
  if (hasOurs || run.signal.aborted || run.faults.size > 0) return;
  const folders = roots.filter(({ wants }) => !wants).map(({ path }) => path);
  throw new UnreadableFile(
    folders.length > 0 ? `Nothing to read in ${folders.join(' or ')}. ${WHAT_WE_READ}` : NO_AGENTS,
  );
}

/** Ledgers and pipes in the order given, and then folders and transcripts together. Under --follow, all at once. */
export async function importPaths(run: ImportRun, wanted: Wanted): Promise<void> {
  const roots = wanted.onAgents ? agentRoots() : [];
  const jobs: (() => Promise<void>)[] = [];
  for (const path of wanted.paths) {
    const own = await rootsOfPath(path, run.signal);
    roots.push(...own);
    if (own.length === 0) jobs.push(() => importByItself(run, path));
  }
  if (roots.length > 0) jobs.push(() => importRoots(run, roots, wanted));
  if (run.options.follow) await Promise.all(jobs.map((job) => run.attempt(job())));
  else for (const job of jobs) if (!run.signal.aborted) await run.attempt(job());
}
