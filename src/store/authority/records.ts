import { sql } from 'kysely';
import { NO_ATTRIBUTES } from '../../model/attributes.ts';
import { BUNDLED_KINDS, type Bundle, type BundledRecord, bundleIdOf, emptyBundle } from '../../model/bundle.ts';
import { indexBy, unique } from '../../model/collections.ts';
import { attributeSetId } from '../../model/digest.ts';
import { attributesOfRecord, type RecordKind, type RecordsByKind } from '../../model/entry.ts';
import { compareInstants } from '../../model/instant.ts';
import type { Receipt } from '../../model/records.ts';
import { compareCodePoints } from '../../model/text.ts';
import type { AttributeSets } from '../attribute-sets.ts';
import {
  by,
  type Columns,
  type Completer,
  deletion,
  endingWith,
  findRows,
  insertRows,
  orReplace,
  quoted,
  type SqlType,
  sizedFor,
} from '../bulk.ts';
import type { ProjectDb, ProjectTrx } from '../project-db.ts';
import type { BundleState } from '../tables.ts';
import { AUTHORITY, SET_COLUMN } from './tables.ts';

type Item<Kind extends RecordKind> = RecordsByKind[Kind];

const LOOKUPS_WORTH_A_STATEMENT = 200;

/** Where records are read from. Without `sets` they come with no attributes, which is quicker. */
export interface Reader {
  db: ProjectDb;
  sets?: AttributeSets;
}

export interface Writer extends Reader {
  db: ProjectTrx;
  sets: AttributeSets;
}

async function findRecords<Kind extends RecordKind, Key>(
  { db, sets }: Reader,
  kind: Kind,
  key: Columns<Key>,
  keys: readonly Key[],
  ending?: string,
): Promise<Item<Kind>[]> {
  const { name, fields, layers } = AUTHORITY[kind];
  const ids = layers.map((layer) => `${sets ? `"${SET_COLUMN[layer]}"` : 'null'} as ${layer}`);
  const select = [fields, ...ids, ...(kind === 'event' ? ['arrival'] : [])].join(', ');
  const rows = await findRows<Record<string, unknown>, Key>(db, name, select, key, keys, ending);
  const setOf = await sets?.load(
    db,
    layers.flatMap((layer) => rows.map((row) => row[layer] as string | null)),
  );
  for (const layer of layers) for (const row of rows) row[layer] = setOf?.(row[layer] as string) ?? NO_ATTRIBUTES;
  if (kind === 'event') rows.sort((left, right) => compareInstants(left.arrival as bigint, right.arrival as bigint));
  return rows as unknown as Item<Kind>[];
}

/** The first part of a record's identity: its session or its trace. */
const groupColumnOf = (kind: RecordKind) => Object.entries(AUTHORITY[kind].identity)[0] as [string, SqlType];

/** Of these sessions or traces, those with a record of that kind. */
export async function findGroupsWith(db: ProjectDb, kind: RecordKind, ids: readonly string[]): Promise<Set<string>> {
  const [column, type] = groupColumnOf(kind);
  const { name, identity } = AUTHORITY[kind];
  // Without an order, a table of a few large sessions would be scanned whole for one that it lacks.
  const first = `order by ${quoted(Object.keys(identity))} limit 1`;
  const rows = await findRows<{ owner: string }, string>(
    db,
    name,
    `"${column}" as owner`,
    by(column, type),
    ids,
    first,
  );
  return new Set(rows.map((row) => row.owner));
}

/** The stored records that have the identities of these. A large batch is often of new sessions, so it asks that first. */
export async function findRecordsLike<Kind extends RecordKind>(
  reader: Reader,
  kind: Kind,
  like: readonly Partial<Item<Kind>>[],
): Promise<Item<Kind>[]> {
  const [column] = groupColumnOf(kind);
  const groupOf = (record: object): string => record[column as never];
  const groups = unique(like.map(groupOf));
  const isWorthAsking = like.length > LOOKUPS_WORTH_A_STATEMENT + 2 * groups.length;
  const known = isWorthAsking && (await findGroupsWith(reader.db, kind, groups));
  const candidates = known ? like.filter((record) => known.has(groupOf(record))) : like;
  return findRecords(reader, kind, AUTHORITY[kind].identity, candidates as Item<Kind>[]);
}

export type BundleParts = Pick<BundleState, 'id' | 'hasSpans' | 'hasLedger'>;

/** In the order given. */
export async function findBundles(reader: Reader, wanted: readonly BundleParts[]): Promise<Bundle[]> {
  const bundles = new Map(wanted.map(({ id }) => [id, emptyBundle(id)]));
  for (const kind of BUNDLED_KINDS) {
    const ids = wanted.filter((parts) => (kind === 'span' ? parts.hasSpans : parts.hasLedger)).map((parts) => parts.id);
    for (const record of await findRecords(reader, kind, by(AUTHORITY[kind].bundleColumn, 'uuid'), ids))
      ((bundles.get(bundleIdOf(record)) as Bundle)[kind] as BundledRecord[]).push(record);
  }
  return [...bundles.values()];
}

/** The records with these fingerprints that are no copies: one for each fingerprint, at most. */
export function findOriginals<Kind extends 'event' | 'attempt'>(
  reader: Reader,
  kind: Kind,
  fingerprints: readonly string[],
): Promise<Item<Kind>[]> {
  const isOriginal = `and ${kind === 'event' ? 'facts' : 'details'} -> 'copy' is null limit 1`;
  return findRecords(reader, kind, by('fingerprint', 'uuid'), fingerprints, isOriginal);
}

/** Events keep the order given as their arrival order. */
export async function insertRecords<Kind extends RecordKind>(
  { db, sets }: Writer,
  kind: Kind,
  records: readonly Item<Kind>[],
  complete?: Completer,
): Promise<void> {
  for (const record of records) for (const attributes of attributesOfRecord(record)) sets.use(attributes);
  await insertRows(db, AUTHORITY[kind].name, AUTHORITY[kind].columns, records, complete);
}

export interface Replacement<Record> {
  before: Record;
  after: Record;
}

function release({ sets }: Writer, record: Item<RecordKind>, kept?: Item<RecordKind>): void {
  const keptSets = kept ? attributesOfRecord(kept) : [];
  for (const set of attributesOfRecord(record)) if (!keptSets.includes(set)) sets.release(attributeSetId(set));
}

export async function replaceRecords<Kind extends RecordKind>(
  writer: Writer,
  kind: Kind,
  replacements: readonly Replacement<Item<Kind>>[],
): Promise<void> {
  const { columns, identity } = AUTHORITY[kind];
  for (const { before, after } of replacements) release(writer, before, after);
  const afters = replacements.map(({ after }) => after);
  await insertRecords(writer, kind, afters, orReplace(columns, Object.keys(identity)));
}

export async function deleteRecords<Kind extends RecordKind>(
  writer: Writer,
  kind: Kind,
  records: readonly Item<Kind>[],
): Promise<void> {
  if (records.length === 0) return;
  for (const record of records) release(writer, record);
  await writer.db.start(
    sql`${deletion(writer.db, AUTHORITY[kind].name, AUTHORITY[kind].identity, records)}`,
    sizedFor(records),
  );
}

// Receipts belong to no session, so their rows are their locks. Parallel batches take them in id order.
const inIdOrder = (receipts: readonly Receipt[]): Receipt[] =>
  receipts.toSorted((left, right) => compareCodePoints(left.id, right.id));

/** Inserts the receipts whose ids are free. It gives them piece by piece, while the database works on the next. */
export async function* insertNewReceipts(
  { db, sets }: Writer,
  receipts: readonly Receipt[],
): AsyncGenerator<Receipt[]> {
  const ifNew = endingWith('on conflict do nothing returning id');
  const { name, columns } = AUTHORITY.receipt;
  const byId = indexBy(receipts, ({ id }) => id);
  for (const answer of await insertRows<Receipt, { id: string }>(db, name, columns, inIdOrder(receipts), ifNew)) {
    const inserted = (await answer).map(({ id }) => byId.get(id) as Receipt);
    for (const { attributes } of inserted) sets.use(attributes);
    yield inserted;
  }
}

export function lockReceiptsLike(writer: Writer, receipts: readonly Receipt[]): Promise<Receipt[]> {
  return findRecords(writer, 'receipt', AUTHORITY.receipt.identity, inIdOrder(receipts), 'offset 0 for update');
}
