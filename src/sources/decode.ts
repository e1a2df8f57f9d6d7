import { type Decoded, type Entry, type Rejected, rejected } from '../model/entry.ts';
import { isObject, type JsonObject } from '../model/fields.ts';
import { LIMITS } from '../model/limits.ts';
import type { IngestPolicy } from '../model/policy.ts';
import { fitsBytes } from '../model/text.ts';
import { ownExport } from './export/source.ts';
import { transcriptSourceOf } from './files/identify.ts';
import { inferrail } from './inferrail/source.ts';
import { jaeger } from './jaeger/source.ts';
import { parseText, TOO_BIG } from './json/parse.ts';
import type { ReserveValues } from './json/size.ts';
import { maka } from './maka/source.ts';
import { otlp } from './otlp/source.ts';
import type { Decoder, Source } from './source.ts';
import type { TranscriptSource } from './transcript.ts';

/** Of those that are equally sure of a value, the first takes it. */
export const SOURCES: readonly Source[] = [ownExport, maka, inferrail, otlp, jaeger];

export function sourceOf(value: unknown): Source | undefined {
  if (!isObject(value)) return undefined;
  let likely: Source | undefined;
  for (const source of SOURCES) {
    const verdict = source.recognises(value);
    if (verdict === 'surely') return source;
    if (verdict) likely ??= source;
  }
  return likely;
}

const foreign = (refusal: Rejected): Rejected => ({ ...refusal, foreign: true });
const NOT_AN_OBJECT = foreign(rejected('MALFORMED', 'a record must be a JSON object'));
const UNKNOWN = foreign(
  rejected('INVALID', 'not a known record: it has none of sessionId, attemptId, receipt_id and resourceSpans'),
);

const inTranscript = ({ title }: TranscriptSource): Rejected =>
  rejected(
    'INVALID',
    `a line of a ${title} transcript, which is read only whole and on the machine that has it: run "turnledger import FILE --url URL", which sends none of its text`,
  );

const standInFor = (value: unknown): Entry | undefined =>
  isObject(value) ? sourceOf(value)?.standInFor?.(value) : undefined;

/** Decodes the values of one file or body, each by the source that recognises it. */
export class StreamDecoder {
  readonly #policy: IngestPolicy;
  readonly #decoders = new Map<Source, Decoder>();

  constructor(policy: IngestPolicy) {
    this.#policy = policy;
  }

  decodeValue(value: unknown, source = sourceOf(value)): Iterable<Decoded> {
    if (!isObject(value)) return [NOT_AN_OBJECT];
    // A line of one can pass for a faulty event.
    const transcript = source?.recognises(value) === 'surely' ? undefined : transcriptSourceOf(value);
    if (transcript) return [inTranscript(transcript)];
    if (!source) return [UNKNOWN];
    if (!this.#decoders.has(source)) this.#decoders.set(source, source.open(this.#policy));
    return (this.#decoders.get(source) as Decoder)(value);
  }

  /** Null stands for a text that was too long to keep. */
  decodeText(text: string | null, reserve?: ReserveValues): Iterable<Decoded> {
    const parsed = parseText(text, reserve);
    if ('refusal' in parsed) return [{ ...parsed.refusal, standIn: standInFor(parsed.outline) }];
    const source = sourceOf(parsed.value);
    if (source?.holdsBatches || fitsBytes(text ?? '', LIMITS.recordBytes))
      return this.decodeValue(parsed.value, source);
    return [rejected('TOO_LARGE', TOO_BIG, standInFor(parsed.value))];
  }
}

const KEEP_ALL: IngestPolicy = { errorText: 'all', attributeKeys: [] };

/** Decodes one event, attempt or receipt, told by its keys. */
export function decodeRecord(input: unknown): Decoded {
  const source = sourceOf(input);
  const [decoded] = source?.holdsBatches ? [UNKNOWN] : new StreamDecoder(KEEP_ALL).decodeValue(input, source);
  return decoded as Decoded;
}

export const mayBeRecord = (value: JsonObject): boolean => sourceOf(value) !== undefined;

/** For a file that nobody said is ours. Other programs' lines have a `sessionId` or a model too. */
export function isSurelyRecord(value: JsonObject): boolean {
  const source = sourceOf(value);
  if (!source) return false;
  if (source.recognises(value) === 'surely') return true;
  const [decoded] = source.open(KEEP_ALL)(value);
  return decoded !== undefined && 'record' in decoded;
}
