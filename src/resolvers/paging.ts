import { decodeId, encodeId } from '../model/ids.ts';
import type { Maybe, Position, Window } from '../store/conditions.ts';
import { badArgument } from './errors.ts';

export interface PageArgs {
  first: number;
  pages?: number;
  after?: Maybe<string>;
}

export interface Page<Item> {
  items: Item[];
  hasNextPage: boolean;
  hasPreviousPage: boolean;
  cursorOf(item: Item): string;
  count(): number | Promise<number>;
}

const PART = {
  int8: /^-?\d{1,18}$/,
  numeric: /^-?\d{1,40}$/,
  flag: /^[01]$/,
  text: /^/,
} as const;

export type Part = keyof typeof PART;

/** How the cursors of one list, in one order, are made. */
export interface Cursors<Item> {
  list: string;
  parts: readonly Part[];
  positionOf(item: Item): Position;
}

export function readCursor<Item>(
  { list, parts }: Cursors<Item>,
  argument: string,
  cursor: Maybe<string>,
): Position | undefined {
  if (cursor === null || cursor === undefined) return undefined;
  const position = decodeId(list, cursor, parts.length);
  if (position?.every((value, index) => PART[parts[index] as Part].test(value))) return position;
  throw badArgument(argument, 'is not a cursor of this list in this order');
}

/** One row more than asked for, which tells whether there is a next page. */
export function windowOf<Item>(cursors: Cursors<Item>, { first, pages = 1, after }: PageArgs): Window {
  return { limit: first * pages + 1, after: readCursor(cursors, 'after', after) };
}

export function pageOf<Item>(
  cursors: Cursors<Item>,
  rows: Item[],
  window: Window,
  count: Page<Item>['count'],
): Page<Item> {
  const hasNextPage = rows.length >= window.limit;
  return {
    items: hasNextPage ? rows.slice(0, window.limit - 1) : rows,
    hasNextPage,
    hasPreviousPage: window.after !== undefined,
    cursorOf: (item) => encodeId(cursors.list, cursors.positionOf(item)),
    count,
  };
}
