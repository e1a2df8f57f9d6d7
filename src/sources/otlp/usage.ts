// From an emitter's counts to ours, in which input includes the cached tokens and output the thinking.
import { Invalid, isTokenCount, TOKENS_RULE } from '../../model/fields.ts';
import type { Usage } from '../../model/usage.ts';
import { COUNT_KEYS } from './conventions.ts';
import { type Counting, isGemini, isGpt } from './emitter.ts';
import type { Key, Values } from './values.ts';

/** `toolInput` is what the provider's own tools added to the prompt, which is charged as input. */
type CountName = keyof typeof COUNT_KEYS | 'toolInput';
type Counts = Partial<Record<CountName, number>>;

export type CountKeys = Record<CountName, readonly Key[]>;

const COUNT_NAMES = [...Object.keys(COUNT_KEYS), 'toolInput'] as CountName[];

/** These only help to work out the parts, and are not kept. */
const NO_PARTS = ['total', 'toolInput', 'uncachedInput', 'cacheWrite5m'] as const satisfies CountName[];
const PART_NAMES = COUNT_NAMES.filter(
  (name): name is Exclude<CountName, (typeof NO_PARTS)[number]> => !(NO_PARTS as readonly CountName[]).includes(name),
);

const numberOf = (value: unknown): number =>
  typeof value === 'number' || (typeof value === 'string' && value.trim() !== '') ? Number(value) : Number.NaN;

/** Undefined where there are none, or all are zero. A wrapper's JSON is often its last request's, so it can be left out. */
export function countsOf(values: Values, keys: Partial<CountKeys>, withJson: boolean): Counts | Invalid | undefined {
  const counts: Counts = {};
  let hasTokens = false;
  for (const name of COUNT_NAMES) {
    for (const key of keys[name] ?? []) {
      const value = withJson || typeof key === 'string' ? values.get(key) : undefined;
      // The AI SDK 4 writes NaN for a stream that sent no usage.
      if (value === undefined || value === 'NaN' || Number.isNaN(value)) continue;
      const count = numberOf(value);
      if (!isTokenCount(count)) return new Invalid(typeof key === 'string' ? key : key.join(': '), TOKENS_RULE);
      counts[name] = count;
      hasTokens ||= count > 0;
      break;
    }
  }
  return hasTokens ? counts : undefined;
}

function undoDoubling(usage: Usage, total: number): void {
  usage.input = total - (usage.output ?? 0);
  if (usage.cacheRead) usage.cacheRead = Math.floor(usage.cacheRead / 2);
  if (usage.cacheWrite) usage.cacheWrite = Math.floor(usage.cacheWrite / 2);
}

function partsOf(counts: Counts, counting: Counting): Usage {
  const { total, toolInput, cacheWrite5m, cacheWrite1h = 0 } = counts;
  const usage: Usage = {};
  for (const name of PART_NAMES) if (counts[name] !== undefined) usage[name] = counts[name];
  if (counting.doublesCache && total !== undefined) undoDoubling(usage, total);
  if (toolInput) usage.input = (usage.input ?? 0) + toolInput;
  // No one-hour writes says nothing of the others.
  if (cacheWrite5m !== undefined || cacheWrite1h > 0)
    usage.cacheWrite = Math.max(usage.cacheWrite ?? 0, (cacheWrite5m ?? 0) + cacheWrite1h);
  return usage;
}

function addWhatWasLeftOut(
  usage: Usage,
  { total, uncachedInput }: Counts,
  counting: Counting,
): { cached: number; reasoning: number } {
  const { input = 0, output = 0, reasoning = 0 } = usage;
  const cached = (usage.cacheRead ?? 0) + (usage.cacheWrite ?? 0);
  const isExclusive = counting.exclusiveInput === true || (counting.exclusiveInput && total === undefined);
  const hasCached = uncachedInput !== undefined && input === uncachedInput + cached;
  const lacksCached = cached > input || (isExclusive && !hasCached);
  const lacksReasoning = reasoning > output || (counting.exclusiveOutput && total !== input + output);
  const [audioInput = 0, audioOutput = 0] = counting.exclusiveAudio ? [usage.audioInput, usage.audioOutput] : [];
  const [moreInput, moreOutput] = [
    (lacksCached ? cached : 0) + audioInput,
    (lacksReasoning ? reasoning : 0) + audioOutput,
  ];
  if (moreInput > 0) usage.input = input + moreInput;
  if (moreOutput > 0) usage.output = output + moreOutput;
  return { cached: lacksCached ? 0 : cached, reasoning: lacksReasoning ? 0 : reasoning };
}

/** Places the tokens that only the total has. `unplaced` are the counts that may yet be outside input and output. */
function explainRemainder(
  usage: Usage,
  remainder: number,
  unplaced: { cached: number; reasoning: number },
  model: string | undefined,
): void {
  const { cached, reasoning } = unplaced;
  const isCached = cached > 0 && (remainder === cached || remainder === cached + reasoning) && remainder !== reasoning;
  const rest = isCached ? remainder - cached : remainder;
  if (isCached) usage.input = (usage.input ?? 0) + cached;
  if (rest === 0) return;
  if (rest !== reasoning && !isGemini(model)) usage.incomplete = true;
  else {
    usage.output = (usage.output ?? 0) + rest;
    usage.reasoning = Math.max(usage.reasoning ?? 0, rest);
  }
}

/** Leaves the cheapest reading, as a floor. A count of writes alone would say that nothing was read. */
function doubtCache(usage: Usage, unplaced: number): void {
  if (unplaced > 0 || usage.cacheRead === undefined || usage.cacheWrite === undefined) usage.incomplete = true;
  if (usage.cacheRead === undefined) delete usage.cacheWrite;
}

export function usageOf(counts: Counts, counting: Counting, model: string | undefined): Usage | Invalid {
  const { total } = counts;
  const usage = partsOf(counts, counting);
  const unplaced = addWhatWasLeftOut(usage, counts, counting);
  const remainder = (total ?? 0) - (usage.input ?? 0) - (usage.output ?? 0);
  // With a side missing, the total cannot tell that side from tokens that are in neither.
  if (remainder > 0 && usage.input !== undefined && usage.output !== undefined)
    explainRemainder(usage, remainder, unplaced, model);

  const isTotalled =
    (counting.exclusiveInput === 'unless totalled' || counting.cacheCountsWithTotal) && total !== undefined;
  const cacheCounts = isTotalled ? 'all' : counting.cacheCounts;
  if (cacheCounts) usage.cacheCounts = cacheCounts;
  const mayOmitWrites = isGpt(model) && !counting.countsGptWrites && usage.cacheWrite === undefined;
  if (mayOmitWrites && (cacheCounts || usage.cacheRead !== undefined)) usage.cacheCounts = 'reads';
  if (counting.mayCacheLonger && usage.cacheWrite && usage.cacheWrite1h === undefined) usage.eitherLifetime = true;
  const hasCacheCount = usage.cacheWrite !== undefined || (usage.cacheRead !== undefined && cacheCounts !== 'reads');
  const hidesCache = counting.mayHideCache && cacheCounts !== 'all' && !hasCacheCount;
  const hasTrueTotal = total !== undefined && counting.mayHideThinking !== 'despite a total';
  const hidesThinking = counting.mayHideThinking && isGemini(model) && !hasTrueTotal && usage.reasoning === undefined;
  if (hidesCache || hidesThinking) usage.incomplete = true;
  if (counting.mayExcludeCache) doubtCache(usage, unplaced.cached);

  const isSound = isTokenCount(usage.input ?? 0) && isTokenCount(usage.output ?? 0);
  return isSound ? usage : new Invalid('tokens, with the cached and reasoning ones', TOKENS_RULE);
}
