// A set of attributes is stored once, under its digest. Authority and derived rows both refer to it.
import { sql } from 'kysely';
import { type Attribute, type Attributes, NO_ATTRIBUTES, textLengthOf } from '../model/attributes.ts';
import { chunksBySize, unique } from '../model/collections.ts';
import { attributeSetId } from '../model/digest.ts';
import { by, endingWith, findRows, insertRows } from './bulk.ts';
import type { ProjectDb, ProjectTrx, Sql } from './project-db.ts';
import type { TableName, Tables } from './tables.ts';

type SetRow = Tables['attribute_sets'];

const BY_ID = by('id', 'uuid');
const CHARACTERS_PER_INSERT = 8 * 2 ** 20;

export const SET_COLUMNS = { id: 'uuid', attributes: 'jsonb' } as const;

/** The sets that one piece of work reads, uses and gives up. */
export class AttributeSets {
  readonly #stored = new Map<string | null, Attributes>([[null, NO_ATTRIBUTES]]);
  readonly #used = new Map<string | null, Attributes>();
  readonly #released = new Set<string | null>();

  /** Returns the id for a row that is to refer to them. */
  use(attributes: Attributes): string | null {
    const id = attributeSetId(attributes);
    this.#used.set(id, attributes);
    return id;
  }

  /** A row no longer refers to the set, which `sweepAttributeSets` will delete unless another does. */
  release(id: string | null): void {
    this.#released.add(id);
  }

  /** Returns a lookup. Rows with the same id get the same object, so a large set takes its memory once. */
  async load(db: ProjectDb, ids: Iterable<string | null>): Promise<(id: string | null) => Attributes> {
    const known = (id: string | null): Attributes | undefined => this.#stored.get(id) ?? this.#used.get(id);
    const wanted = unique(ids).filter((id) => !known(id)) as string[];
    for (const row of await findRows<SetRow, string>(db, 'attribute_sets', '*', BY_ID, wanted))
      this.#stored.set(row.id, row.attributes);
    return known as (id: string | null) => Attributes;
  }

  /** In id order, so that parallel writers cannot deadlock on them. */
  async findUnsaved(db: ProjectDb): Promise<SetRow[]> {
    const ids = [...this.#used.keys()].filter((id) => !this.#stored.has(id)) as string[];
    const found = new Set(
      (await findRows<SetRow, string>(db, 'attribute_sets', 'id', BY_ID, ids)).map((row) => row.id),
    );
    const unsaved = ids.filter((id) => !found.has(id)).sort();
    return unsaved.map((id) => ({ id, attributes: this.#used.get(id) as Attributes }));
  }

  /** Comes last in a transaction: whoever inserts the same new set waits for its commit. */
  async save(trx: ProjectTrx): Promise<void> {
    const sizeOf = (row: SetRow): number => textLengthOf(row.attributes);
    for (const rows of chunksBySize(await this.findUnsaved(trx), sizeOf, CHARACTERS_PER_INSERT))
      await insertRows(trx, 'attribute_sets', SET_COLUMNS, rows, endingWith('on conflict do nothing'));
    const released = [...this.#released].filter((id) => id !== null) as string[];
    await insertRows(trx, 'released_sets', BY_ID, released);
  }
}

const REFERENCES: [TableName, string][] = [
  ...(['attempt_requests', 'receipt_requests', 'events', 'attempts', 'receipts', 'spans'] as const),
  ...(['tool_calls', 'unreadable', 'gaps', 'pending'] as const),
].map((table) => [table, 'attributeSet']);
REFERENCES.push(['spans', 'resourceSet'], ['spans', 'batchSet']);

export async function hasReleasedSets(db: ProjectDb): Promise<boolean> {
  return (await db.run(db.selectFrom('released_sets').select('id').limit(1))).length > 0;
}

/** Deletes the released sets that no row refers to. All writers must be locked out, and all deltas merged. */
export async function sweepAttributeSets(trx: ProjectTrx): Promise<void> {
  const isUnused = REFERENCES.map(
    ([table, column]) =>
      sql`not exists (select from ${trx.table(table)} where ${sql.id(column)} = released.id offset 0)`,
  );
  await trx.run(sql`
    with queue as (delete from ${trx.table('released_sets')} returning id)
    delete from ${trx.table('attribute_sets')} where id = any(array(
      select id from (select distinct id from queue offset 0) released where ${sql.join(isUnused, sql` and `)}))`);
}

export const pairOf = ({ name, value }: Attribute): Attributes => ({ [name]: value });

export const jsonOfPairs = (pairs: readonly Attribute[]): Sql =>
  sql`${JSON.stringify(Object.fromEntries(pairs.map(({ name, value }) => [name, value])))}::jsonb`;

/** A query for the ids of the sets that hold a pair, given as one or as a `jsonb` expression. */
export function setsWith(db: ProjectDb, pair: Attribute | Sql): Sql {
  const json = 'value' in pair ? jsonOfPairs([pair]) : pair;
  return sql`select id from ${db.rowsOf('attribute_sets')} where attributes @> ${json}`;
}
