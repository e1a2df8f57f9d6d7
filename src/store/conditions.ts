import { type RawBuilder, sql } from 'kysely';
import type { Instant } from '../model/instant.ts';

export type Condition = RawBuilder<boolean>;
export type Maybe<Value> = Value | null | undefined;

export const isGiven = <Value>(value: Maybe<Value>): value is Value => value !== null && value !== undefined;

/** The condition that `value` asks for, or none where the client left it out. */
export const when = <Value, Made>(value: Maybe<Value>, condition: (value: Value) => Made): Made[] =>
  isGiven(value) ? [condition(value)] : [];

export const allOf = (...conditions: RawBuilder<unknown>[][]): Condition =>
  sql`${sql.join([sql`true`, ...conditions.flat()], sql` and `)}`;

export const anyOf = (conditions: RawBuilder<unknown>[]): Condition => sql`(${sql.join(conditions, sql` or `)})`;

export interface TimeRange {
  from?: Maybe<Instant>;
  to?: Maybe<Instant>;
}

export const within = (column: string, range: TimeRange): Condition[] => [
  ...when(range.from, (from): Condition => sql`${sql.raw(column)} >= ${from}`),
  ...when(range.to, (to): Condition => sql`${sql.raw(column)} < ${to}`),
];

/** A place in a list: the values of its sort columns, as text. */
export type Position = readonly string[];

export interface Window {
  limit: number;
  after?: Position | undefined;
}

export const beyond = (columns: string, direction: '<' | '>', position: Position | undefined): Condition[] =>
  when(position, (values): Condition => sql`(${sql.raw(columns)}) ${sql.raw(direction)} (${sql.join(values)})`);
