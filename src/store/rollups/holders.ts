// A request or tool call refers to one set of attributes. A turn has tags, and may have several values of a name.
import { sql } from 'kysely';
import type { Attribute } from '../../model/attributes.ts';
import { groupBy, unique } from '../../model/collections.ts';
import { ATTRIBUTE_TAG, attributeTag, attributeTagPrefix } from '../../model/tags.ts';
import { setsWith } from '../attribute-sets.ts';
import { textsOf } from '../bulk.ts';
import { anyOf, type Condition } from '../conditions.ts';
import type { ProjectDb, Sql } from '../project-db.ts';
import type { Subject } from './subjects.ts';

/** An attribute with any of these values. */
export interface Choice {
  name: string;
  values: string[];
}

/** Two values of one name mean either. */
export const choicesOf = (attributes: readonly Attribute[]): Choice[] =>
  Array.from(
    groupBy(attributes, ({ name }) => name),
    ([name, pairs]) => ({ name, values: unique(pairs.map(({ value }) => value)) }),
  );

export interface Holder {
  /** A query for a row's attributes as `name` and `value`, with each name once more beside a null. */
  pairs(db: ProjectDb): Sql;
  /** A query for the row's `value`s of one name. `fence` ends it. */
  values(db: ProjectDb, name: string, fence: Sql): Sql;
  /** In a form that leads to the rows through indexes. */
  carries(db: ProjectDb, choice: Choice): Condition;
}

export const HOLDERS: Record<Subject['holder'], Holder> = {
  attributeSet: {
    pairs: (db) => sql`
      select key collate "C" as name, unnest(array[value, null]) collate "C" as value
      from ${db.rowsOf('attribute_sets')}, jsonb_each_text(attributes)
      where id = "attributeSet" offset 0`,
    values: (db, name, fence) => sql`
      select attributes ->> ${name}::text as value from ${db.rowsOf('attribute_sets')} where id = "attributeSet" ${fence}`,
    carries: (db, { name, values }) =>
      sql`"attributeSet" in (${sql.join(
        values.map((value) => setsWith(db, { name, value })),
        sql` union all `,
      )})`,
  },
  tags: {
    pairs: () => sql`
      select distinct left(pair, length) collate "C" as name, unnest(array[substr(pair, length + 2), null]) collate "C" as value
      from jsonb_array_elements_text(tags) tag, split_part(tag, ':', 2) digits,
        lateral (select substr(tag, ${sql.lit(ATTRIBUTE_TAG.length + 2)} + length(digits)) as pair, digits::int as length) parsed
      where starts_with(tag, ${sql.lit(ATTRIBUTE_TAG)})`,
    values: (_db, name) => {
      const prefix = sql`${attributeTagPrefix(name)}::text`;
      return sql`
        select substr(tag, length(${prefix}) + 1) as value from jsonb_array_elements_text(tags) tag
        where starts_with(tag, ${prefix})`;
    },
    carries: (_db, { name, values }) =>
      anyOf(values.map((value) => sql`tags @> ${JSON.stringify([attributeTag({ name, value })])}::jsonb`)),
  },
};

export const isAmong = (value: string, values: readonly string[]): Condition =>
  sql`${sql.raw(value)} = any(${textsOf(values)})`;
