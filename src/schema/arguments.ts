import type { ArgBuilder, ArgumentRef } from '@pothos/core';
import * as z from 'zod';
import { cleanText } from '../model/text.ts';
import type { SchemaTypes } from './builder.ts';

const MAX_PAGE = 1000;
const PAGE_RULE = 'must be from 0 to 1,000';

export const PAGE_SIZE = { schema: z.number().min(0, PAGE_RULE).max(MAX_PAGE, PAGE_RULE) };

/** Text was cleaned when it was stored, so a filter is cleaned the same way to match it. */
export const FILTER_TEXT = { schema: z.string().overwrite(cleanText) };

export const atMost = (count: number): { maxLength: [number, { message: string }] } => ({
  maxLength: [count, { message: `must have at most ${count} items` }],
});

type Arg<Value> = ArgumentRef<SchemaTypes, Value>;

export const firstArg = (arg: ArgBuilder<SchemaTypes>, defaultValue: number): Arg<number> =>
  arg.int({ required: true, defaultValue, validate: PAGE_SIZE, description: 'How many to return, up to 1,000.' });

export const afterArg = (arg: ArgBuilder<SchemaTypes>): Arg<string | null | undefined> =>
  arg.string({ description: 'Start after the item with this cursor.' });

export function pageArgs(
  arg: ArgBuilder<SchemaTypes>,
  defaultSize: number,
): { first: Arg<number>; after: Arg<string | null | undefined> } {
  return { first: firstArg(arg, defaultSize), after: afterArg(arg) };
}

const MAX_PAGES = 50;
const PAGES_RULE = `must be from 1 to ${MAX_PAGES}`;

/** For a list that is worked out whole for each page, where reading it all in small pages would repeat that work. */
export function bulkPageArgs(
  arg: ArgBuilder<SchemaTypes>,
  defaultSize: number,
): ReturnType<typeof pageArgs> & { pages: Arg<number> } {
  const pages = arg.int({
    required: true,
    defaultValue: 1,
    validate: { schema: z.number().min(1, PAGES_RULE).max(MAX_PAGES, PAGES_RULE) },
    description: `How many pages of \`first\` items to return as one, up to ${MAX_PAGES}. Much quicker for reading a long list whole.`,
  });
  return { ...pageArgs(arg, defaultSize), pages };
}
