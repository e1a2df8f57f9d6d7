import type { Attribute } from '../model/attributes.ts';
import type { Meter } from '../model/records.ts';
import type { Maybe, TimeRange } from '../store/conditions.ts';
import { REQUESTS_OF } from '../store/derived/columns.ts';
import { findAttributeNames, findAttributeValues } from '../store/reads/attribute-lookups.ts';
import { SUBJECTS } from '../store/rollups/subjects.ts';
import type { Context } from './context.ts';

/** A span's `user.id` is stored as `user_id`, and a ledger's as it was sent. The name as given wins where it exists. */
export async function storedName(context: Context, name: string): Promise<string> {
  if (!name.includes('.')) return name;
  const batch = async (names: readonly string[]): Promise<string[]> => {
    const { db } = await context.stored();
    const resolve = async (given: string): Promise<string> =>
      (await findAttributeValues(db, given, '', 1)).length > 0 ? given : given.replaceAll('.', '_');
    return Promise.all(names.map(resolve));
  };
  return context.loader('stored name', batch).load(name);
}

type AttributeLists = Partial<Record<'attributes' | 'anyAttributes', Maybe<readonly Attribute[]>>>;

export async function withStoredNames<Filter extends AttributeLists>(
  context: Context,
  filter: Filter,
): Promise<Filter> {
  const renamed: AttributeLists = {};
  for (const list of ['attributes', 'anyAttributes'] as const) {
    const pairs = filter[list]?.map(async ({ name, value }) => ({ name: await storedName(context, name), value }));
    if (pairs) renamed[list] = await Promise.all(pairs);
  }
  return { ...filter, ...renamed };
}

export async function loadAttributeNames(context: Context, meter: Meter, range: TimeRange): Promise<string[]> {
  return findAttributeNames((await context.stored()).db, SUBJECTS[REQUESTS_OF[meter]], range);
}

export async function loadAttributeValues(
  context: Context,
  name: string,
  prefix: string,
  first: number,
): Promise<string[]> {
  return findAttributeValues((await context.stored()).db, await storedName(context, name), prefix, first);
}
