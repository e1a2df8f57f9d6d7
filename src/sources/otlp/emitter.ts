import type { Usage } from '../../model/usage.ts';
import { KEYS, type Keys, ROLES, type RoleRule, SPAN_NAME } from './conventions.ts';
import type { Key, Values } from './values.ts';

/** What an emitter's counts mean. */
export interface Counting {
  /** Its input leaves the cached tokens out; with `unless totalled`, a total has them, and tells if the input does. */
  exclusiveInput?: true | 'unless totalled';
  /** Its output leaves the reasoning out. */
  exclusiveOutput?: true;
  /** Its input and output leave audio out. */
  exclusiveAudio?: true;
  /** With no count of cache writes, cached tokens are in no count, since its input leaves them out. */
  mayHideCache?: true;
  /** Nothing tells whether its input has the cached tokens, and it may send writes without reads. */
  mayExcludeCache?: true;
  /** Its cache counts are twice the true ones, and only its total has the right input. */
  doublesCache?: true;
  /** With neither a reasoning count nor a total, the thinking is in no count. A total that it adds up itself is no help. */
  mayHideThinking?: true | 'despite a total';
  /** With no count of one-hour cache writes, its writes may be of either lifetime. */
  mayCacheLonger?: true;
  /** The cache counts that it sends, so that one of them that is absent is zero. */
  cacheCounts?: Usage['cacheCounts'];
  /** OpenAI began to charge for cache writes after most emitters were made. This one is known to send those too. */
  countsGptWrites?: true;
  /** It sends all cache counts where it sends a total, and otherwise none. */
  cacheCountsWithTotal?: true;
}

/** A key that a span must have, with any value or with one of some form. */
export type Need = Key | { key: Key; form: RegExp };

/** One instrumentation: how to tell it, and where it differs from the conventions. */
export interface Emitter extends Counting {
  name: string;
  /** A span is its own if it meets each of these that is given. Of `telltales` it needs one, and of `needs` all, asked in order. */
  scope?: RegExp;
  /** The earliest version of the scope. */
  since?: readonly [major: number, minor: number];
  telltales?: readonly Key[];
  needs?: readonly Need[];
  /** These come before the common ones. */
  roles?: readonly RoleRule[];
  keys?: Partial<Keys>;
  /** The counts of these families of models mean something else. Claude on Bedrock follows `bedrock` where given. */
  claude?: Counting;
  gemini?: Counting;
  bedrock?: Counting;
  /** An agent span's counts are a running total, and no evidence of its turn's calls. */
  cumulativeAgentUsage?: true;
  /** Its chains may be graphs. */
  hasGraphs?: true;
  /** Finds the error's class in the message, for an emitter that states it nowhere else. */
  classInMessage?: RegExp;
  /** A span with this value has failed, whatever its status. */
  failsWith?: readonly [Key, string];
  /** A span with an exception event has failed, whatever its status. */
  failsWithException?: true;
  /** What it calls the provider is something else. */
  namesNoProvider?: true;
}

/** How to read one span: its emitter, whose own rules and keys are joined to the common ones. */
export interface Reading extends Omit<Emitter, 'name'> {
  name: string | undefined;
  roles: readonly RoleRule[];
  keys: Keys;
}

const FIELDS = Object.keys(KEYS) as (keyof Keys)[];
const MAX_READINGS = 2000;

const attributeOf = (key: Key): string => (typeof key === 'string' ? key : key[0]);

/** A run of attributes that an emitter reads, in the order that a span has them, and the runs that go on from it. */
interface KeyRun {
  reading?: Reading;
  next: Map<string, KeyRun>;
}

/**
 * A span has a few attributes and an emitter hundreds of keys, so each span is given only the keys and rules that it has.
 * Spans come in a few kinds, which share their readings.
 */
function readerOf(emitter: Partial<Emitter>): (values: Values) => Reading {
  const roles = [...(emitter.roles ?? []), ...ROLES];
  const keys = FIELDS.map((field) => [field, [...(emitter.keys?.[field] ?? []), ...KEYS[field]]] as const);
  const read = new Set([...roles.map(({ key }) => key), ...keys.flatMap(([, list]) => list)].map(attributeOf));
  const readingOf = (values: Values): Reading => {
    const present = new Set([SPAN_NAME, ...values.names()]);
    const has = (key: Key): boolean => present.has(attributeOf(key));
    const own = { ...Object.fromEntries(keys.map(([field, list]) => [field, list.filter(has)])) } as unknown as Keys;
    return Object.assign({ name: undefined }, emitter, { roles: roles.filter(({ key }) => has(key)), keys: own });
  };

  const start: KeyRun = { next: new Map() };
  let runs = 0;
  return (values) => {
    if (runs > MAX_READINGS) {
      start.next.clear();
      runs = 0;
    }
    let run = start;
    for (const attribute of values.names()) {
      if (!read.has(attribute)) continue;
      let next = run.next.get(attribute);
      if (!next) {
        next = { next: new Map() };
        run.next.set(attribute, next);
        runs++;
      }
      run = next;
    }
    run.reading ??= readingOf(values);
    return run.reading;
  };
}

function meets(need: Need, values: Values): boolean {
  if (typeof need === 'string' || !('form' in need)) return values.get(need) !== undefined;
  const text = values.text(need.key);
  return text !== undefined && need.form.test(text);
}

const fits = ({ telltales, needs }: Emitter, values: Values): boolean =>
  (!telltales || values.firstKey(telltales) !== undefined) && (!needs || needs.every((need) => meets(need, values)));

function isSince([firstMajor, firstMinor]: NonNullable<Emitter['since']>, version: string): boolean {
  const [major = 0, minor = 0] = version.split('.', 2).map(Number);
  return major === firstMajor ? minor >= firstMinor : major > firstMajor;
}

/** Returns how to read each span of a scope. The first emitter that fits wins. */
export function emitterChooser(
  emitters: readonly Emitter[],
): (scope: string, version: string) => (values: Values) => Reading {
  const readers = emitters.map((emitter) => ({
    isOf: (scope: string, version: string): boolean =>
      (emitter.scope?.test(scope) ?? true) && (!emitter.since || isSince(emitter.since, version)),
    fits: (values: Values): boolean => fits(emitter, values),
    read: readerOf(emitter),
  }));
  const readUnknown = readerOf({});
  return (scope, version) => {
    const ofScope = readers.filter((reader) => reader.isOf(scope, version));
    return (values) => (ofScope.find((reader) => reader.fits(values))?.read ?? readUnknown)(values);
  };
}

const BEDROCK_MODEL = /^(bedrock\/|arn:aws|([a-z-]+\.)?(anthropic|amazon|meta|mistral|cohere|ai21)\.)/;

export const isGemini = (model: string | undefined): boolean => model !== undefined && /gemini/i.test(model);

export const isGpt = (model: string | undefined): boolean => model !== undefined && /gpt-/i.test(model);

export function countingFor(reading: Reading, provider = '', model = ''): Counting {
  const family =
    ((/bedrock|^aws/.test(provider) || BEDROCK_MODEL.test(model)) && reading.bedrock) ||
    ((provider === 'anthropic' || /claude/i.test(model)) && reading.claude) ||
    (isGemini(model) && reading.gemini);
  return family || reading;
}
