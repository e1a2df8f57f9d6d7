import { bundleIdOf } from '../../model/bundle.ts';
import { attributeSetId } from '../../model/digest.ts';
import type { RecordKind, RecordsByKind } from '../../model/entry.ts';
import { type Columns, quoted, type SqlType } from '../bulk.ts';
import type { AuthorityTables } from '../tables.ts';

/** The column that holds the id of each of a record's sets. */
export const SET_COLUMN = { attributes: 'attributeSet', resource: 'resourceSet', batch: 'batchSet' } as const;

export type Layer = keyof typeof SET_COLUMN;

export interface AuthorityTable<Item> {
  name: keyof AuthorityTables;
  identity: Columns<Item>;
  /** All that is written. */
  columns: Columns<Item>;
  layers: readonly Layer[];
  /** The select list of its plain fields. */
  fields: string;
  bundleColumn: string;
}

function describe<Item>(
  name: keyof AuthorityTables,
  identity: readonly (keyof Item & string)[],
  fields: Record<Exclude<keyof Item, Layer>, SqlType>,
  layers: readonly Layer[] = ['attributes'],
): AuthorityTable<Item> {
  const types = fields as Record<string, SqlType>;
  const columns: Columns<Item> = { ...types };
  for (const layer of layers) columns[SET_COLUMN[layer]] = ['uuid', (record) => attributeSetId(record[layer as never])];
  if ('sessionId' in fields) columns.bundleId = ['uuid', bundleIdOf as (record: Item) => string];
  return {
    name,
    identity: Object.fromEntries(identity.map((column) => [column, types[column] as SqlType])),
    columns,
    layers,
    fields: quoted(Object.keys(fields)),
    bundleColumn: 'traceId' in fields ? 'traceId' : 'bundleId',
  };
}

export const TURN_KEY = { sessionId: 'text', runId: 'text', turnId: 'text' } as const;

export const METERED = {
  providerId: 'text',
  modelId: 'text',
  inputTokens: 'float8',
  outputTokens: 'float8',
  cacheReadInputTokens: 'float8',
  cacheWriteInputTokens: 'float8',
  cost: 'numeric',
} as const;

export const AUTHORITY: { [Kind in RecordKind]: AuthorityTable<RecordsByKind[Kind]> } = {
  event: describe('events', ['sessionId', 'id'], {
    ...TURN_KEY,
    id: 'text',
    ts: 'int8',
    facts: 'json',
    fingerprint: 'uuid',
  }),
  attempt: describe('attempts', ['sessionId', 'attemptId'], {
    ...TURN_KEY,
    ...METERED,
    attemptId: 'text',
    logicalCallId: 'text',
    ordinal: 'int4',
    callKind: 'text',
    startedAt: 'int8',
    completedAt: 'int8',
    status: 'text',
    usageBasis: 'text',
    details: 'json',
    supersededDigests: 'json',
    fingerprint: 'uuid',
  }),
  span: describe(
    'spans',
    ['traceId', 'spanId'],
    {
      traceId: 'uuid',
      spanId: 'text',
      parentId: 'text',
      startedAt: 'int8',
      endedAt: 'int8',
      session: 'text',
      resourceSession: 'text',
      facts: 'json',
    },
    ['attributes', 'resource', 'batch'],
  ),
  receipt: describe('receipts', ['id'], {
    ...METERED,
    id: 'text',
    ts: 'int8',
    route: 'text',
    status: 'text',
    details: 'json',
  }),
  unreadable: describe('unreadable', ['sessionId', 'kind', 'recordId'], {
    ...TURN_KEY,
    kind: 'text',
    recordId: 'text',
    at: 'int8',
  }),
};
