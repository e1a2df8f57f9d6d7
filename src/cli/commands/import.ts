import * as z from 'zod';
import { CommandFailure, UsageError } from '../../app/errors.ts';
import { type Flags, isOn, setting } from '../../app/setting.ts';
import { stopSignal } from '../../app/stop-signal.ts';
import { type Attributes, readAttributeList } from '../../model/attributes.ts';
import { withBackend } from '../backend/connect.ts';
import { hasCounts } from '../backend/counts.ts';
import { type HiddenSpanWatch, watchHiddenSpans } from '../backend/hidden-spans.ts';
import { importPaths } from '../import/import-paths.ts';
import { ImportRun } from '../import/run.ts';
import { type AgentFolder, agentLines, fileCounts, summaryLines } from '../import/summary.ts';
import { printJson, printLines, warn } from '../output/terminal.ts';
import { attributePair } from './values.ts';

const LAST_COMMIT_MS = 30_000;

const attributeList = z.preprocess(
  (given) => (typeof given === 'string' ? given.split(/\s*,\s*/) : (given ?? [])),
  z.array(attributePair),
);

function batchAttributes(flags: Flags): Attributes {
  const attributes = readAttributeList(setting(flags, 'attribute', attributeList));
  if (typeof attributes === 'string') throw new UsageError(`--attribute: ${attributes}.`);
  return attributes;
}

function offerToQuit(): void {
  warn('Still summing large turns. Ctrl-C leaves them to the next import or server.');
  for (const name of ['SIGINT', 'SIGTERM']) process.once(name, () => process.exit(1));
}

/** Undefined where there is no figure to give. */
async function catchUp(run: ImportRun, watch: HiddenSpanWatch, stop: AbortSignal): Promise<number | undefined> {
  try {
    return (await watch.catchUp()) || undefined;
  } catch (error) {
    // Once stopped it does not wait for a store that is away, and the records are safe.
    if (stop.aborted) warn(`Large turns may not be summed yet. ${(error as Error).message}`);
    else run.failure = error;
    return undefined;
  }
}

export async function importFiles(flags: Flags, ...given: string[]): Promise<void> {
  const [follow, again, asJson] = [isOn(flags, 'follow'), isOn(flags, 'again'), isOn(flags, 'json')];
  const [withAgents, attributes] = [isOn(flags, 'agents'), batchAttributes(flags)];
  if (given.length === 0 && !withAgents)
    throw new UsageError("Name a file or a folder, or give --agents for Claude Code's and Codex's transcripts.");
  const paths = given.filter((path, index) => path !== '-' || given.indexOf(path) === index);
  const stop = stopSignal();
  const reading = new AbortController();
  let isCatchingUp = false;
  stop.addEventListener('abort', () => {
    reading.abort();
    // A commit that hangs is lost to nobody: the next run sends it again.
    setTimeout(() => (isCatchingUp ? offerToQuit() : process.exit(1)), LAST_COMMIT_MS).unref();
  });

  let agents: AgentFolder[] | undefined;
  const onAgents = async (folders: AgentFolder[]): Promise<void> => {
    agents = folders;
    // Whoever has closed the output still wants the records stored. The summary reports any other fault of it.
    if (!asJson) await printLines(agentLines(folders)).catch(() => {});
  };
  const { run, hiddenSpans } = await withBackend(
    flags,
    async (backend) => {
      const watch = watchHiddenSpans(backend);
      const run = new ImportRun(watch.backend, { flags, attributes, follow, again }, reading);
      await importPaths(run, { paths, onAgents: withAgents ? onAgents : undefined });
      isCatchingUp = !run.failure && hasCounts(run.result);
      return { run, hiddenSpans: isCatchingUp ? await catchUp(run, watch, stop) : undefined };
    },
    { endless: follow, signal: reading.signal },
  );

  const { result, outcomes, faults } = run;
  let { failure } = run;
  if (result.rejected + faults.size > 0) process.exitCode = 1;
  if (stop.aborted && !follow) failure ??= new CommandFailure('Stopped early. Run the same command again to finish.');
  const files = outcomes.size > 0 ? fileCounts(outcomes.values()) : undefined;
  const damaged = run.damage.size > 0 ? [...run.damage.values()] : undefined;
  const outcome = { ...result, hiddenSpans, files, damaged, agents };
  const hasRead = files !== undefined || faults.size < Math.max(paths.length, 1) || (asJson && withAgents);
  try {
    if (hasCounts(result) || (!failure && hasRead))
      await (asJson ? printJson(outcome) : printLines(summaryLines(outcome)));
  } catch (error) {
    failure ??= error;
  }
  if (failure) throw failure;
}
