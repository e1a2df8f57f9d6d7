// How a store knows a transcript again, with nothing but digests.
import { hostname } from 'node:os';
import manifest from '../../../package.json' with { type: 'json' };
import { chunksOf } from '../../model/collections.ts';
import { attributeSetId, digestOfParts } from '../../model/digest.ts';
import type { FoundFile } from '../../sources/files/walk.ts';
import type { Imported, ImportedFile } from '../../store/imported-files.ts';
import type { ImportRun } from './run.ts';

/** `outdated`: the file is as it was, but another version read it, or with other attributes. */
export type Freshness = 'changed' | 'outdated' | 'imported';

const PER_REQUEST = 10_000;

/** Each says more than the one before: the file as it is, read by this version, and with these attributes. */
function statesOf({ path, size, modifiedMs }: FoundFile, { options }: ImportRun): string[] {
  const content = digestOfParts([path, String(size), String(modifiedMs)]);
  const read = digestOfParts([content, manifest.version]);
  const attributes = attributeSetId(options.attributes);
  return attributes ? [content, read, digestOfParts([read, attributes])] : [content, read];
}

export async function findStored(run: ImportRun, list: keyof Imported, asked: string[]): Promise<Set<string>> {
  const found: string[] = [];
  for (const some of chunksOf(asked, PER_REQUEST))
    found.push(...(await run.backend.findImported({ states: [], sessionIds: [], [list]: some }))[list]);
  return new Set(found);
}

export async function freshnessOf(run: ImportRun, files: readonly FoundFile[]): Promise<Map<string, Freshness>> {
  const states = new Map(files.map((file) => [file.path, statesOf(file, run)]));
  const known = await findStored(run, 'states', run.options.again ? [] : [...states.values()].flat());
  const judge = (own: string[]): Freshness => {
    if (own.every((state) => known.has(state))) return 'imported';
    return known.has(own[0] as string) ? 'outdated' : 'changed';
  };
  return new Map(Array.from(states, ([path, own]) => [path, judge(own)]));
}

/**
 * Each machine has rows of its own, so that two with the same path do not undo each other's. States are looked up
 * whatever their row, so that a machine that gets a new name reads nothing again.
 */
export async function remember(run: ImportRun, files: readonly FoundFile[]): Promise<void> {
  const machine = hostname();
  const rows = files.flatMap((file) =>
    statesOf(file, run).map(
      (state, level): ImportedFile => ({ path: digestOfParts([machine, file.path, String(level)]), state }),
    ),
  );
  for (const some of chunksOf(rows, PER_REQUEST)) await run.backend.rememberImported(some);
}
