import type { Decoded, Entry } from '../model/entry.ts';
import type { JsonObject } from '../model/fields.ts';
import type { IngestPolicy } from '../model/policy.ts';

/** Gives at least one result for each value, so that all input is counted. Only allow-listed fields are copied. */
export type Decoder = (value: JsonObject) => Iterable<Decoded>;

export type SqliteRow = Record<string, unknown>;

/** The rows of another table with this value in a column, as far as the file has that table and those columns. */
export type FindRows = (
  table: string,
  columns: readonly string[],
  where: [column: string, value: string],
) => Iterable<SqliteRow>;

export type RowReader = (row: SqliteRow) => string;

/** A table of a producer's database, and how a row of it becomes the JSON that the producer's other files hold. */
export interface SqliteTable {
  name: string;
  /** A table of this name without these columns is some other program's. */
  required: string[];
  /** Read where they exist. */
  columns: string[];
  order: string;
  /** The reader may keep state, for one moment of the database. */
  open(find: FindRows): RowReader;
}

/** One outside format. */
export interface Source {
  /** Producers add keys freely, so a source is sure only of the keys that every one of its records must have. */
  recognises(value: JsonObject): 'surely' | 'perhaps' | false;
  /** The decoder may keep state for its stream. */
  open(policy: IngestPolicy): Decoder;
  /** What can be read of a record that is refused before it is decoded. */
  standInFor?(value: JsonObject): Entry | undefined;
  /** Its values are whole requests, which the limit on one record does not bind. */
  holdsBatches?: true;
  tables?: readonly SqliteTable[];
}

export const has = (value: JsonObject, key: string): boolean => value[key] !== undefined && value[key] !== null;
