// Spans and logs come in the same wrapping: resources, then scopes, then items.
import type { Attributes } from '../../model/attributes.ts';
import { type Decoded, rejected } from '../../model/entry.ts';
import { type Invalid, isObject, type JsonObject } from '../../model/fields.ts';
import { cleanLabel } from '../../model/text.ts';
import type { AttributionReader } from './attribution.ts';
import { listOf, Values } from './values.ts';

/** The key of each level, and the one that older exporters use. */
export const LEVELS = {
  traces: {
    resources: ['resourceSpans', 'batches'],
    scopes: ['scopeSpans', 'instrumentationLibrarySpans'],
    items: ['spans'],
  },
  logs: { resources: ['resourceLogs'], scopes: ['scopeLogs', 'instrumentationLibraryLogs'], items: ['logRecords'] },
} as const;

export type TakenSignal = keyof typeof LEVELS;
export type Signal = TakenSignal | 'metrics';

type LevelKeys = readonly [key: string, olderKey?: string];

export interface Sender {
  resource: Values;
  /** The resource's allow-listed attributes. */
  attributes: Attributes | Invalid | undefined;
  scope: string;
  /** Empty where the scope states none. */
  scopeVersion: string;
  readAttribution: AttributionReader;
}

/** Returns the decoder of one scope's items. An item's position counts from 1 through the whole export. */
export type ItemDecoder = (sender: Sender) => (item: unknown, position: number) => readonly Decoded[];

const fieldOf = (value: unknown, key: string): unknown => (isObject(value) ? value[key] : undefined);

function labelOf(parent: unknown, key: string): string {
  const text = fieldOf(parent, key);
  return typeof text === 'string' ? cleanLabel(text) : '';
}

export const levelOf = (parent: unknown, [key, olderKey = key]: LevelKeys): unknown =>
  fieldOf(parent, key) ?? fieldOf(parent, olderKey);

/** A list of the wrong shape may hide items, so it is refused rather than read as empty. */
function* itemsOf(parent: unknown, keys: LevelKeys): Generator<Decoded, readonly unknown[]> {
  const items = levelOf(parent, keys) ?? [];
  if (!isObject(parent) || !Array.isArray(items))
    yield rejected('MALFORMED', `${keys[0]}: must be an array inside an object`);
  return listOf(items);
}

export function* decodeExport(
  request: JsonObject,
  signal: TakenSignal,
  readAttribution: AttributionReader,
  decoderFor: ItemDecoder,
): Generator<Decoded> {
  const levels = LEVELS[signal];
  let position = 0;
  for (const ofResource of yield* itemsOf(request, levels.resources)) {
    const resource = Values.of(fieldOf(fieldOf(ofResource, 'resource'), 'attributes'));
    const attributes = readAttribution(resource);
    for (const ofScope of yield* itemsOf(ofResource, levels.scopes)) {
      const library = levelOf(ofScope, ['scope', 'instrumentationLibrary']);
      const [scope, scopeVersion] = [labelOf(library, 'name'), labelOf(library, 'version')];
      const decode = decoderFor({ resource, attributes, scope, scopeVersion, readAttribution });
      for (const item of yield* itemsOf(ofScope, levels.items))
        for (const decoded of decode(item, ++position)) yield decoded;
    }
  }
}
