// What the usage, tool and turn reports have in common.
import type { ArgBuilder, ArgumentRef, FieldRef, ObjectFieldBuilder, ObjectRef } from '@pothos/core';
import type { Percentiles } from '../model/percentiles.ts';
import { isTimeZone } from '../model/time-zone.ts';
import type { Report } from '../resolvers/report.ts';
import type { Dimension, Grouping, SharedDimension } from '../resolvers/report-request.ts';
import type { Group, Summed } from '../store/reads/reports.ts';
import { atMost, bulkPageArgs, FILTER_TEXT } from './arguments.ts';
import { builder, type SchemaTypes } from './builder.ts';
import { connectionOf } from './connection.ts';
import { describedEnum } from './enums.ts';

const MAX_GROUPINGS = 8;

const SHARED_DIMENSIONS: Record<SharedDimension, string> = {
  ATTRIBUTE: 'The value of the attribute `attributeName`.',
  MONTH: 'The calendar month in `timeZone`.',
  WEEK: 'The week in `timeZone`, by the date of its Monday.',
  DAY: 'The calendar day in `timeZone`.',
  HOUR: 'The hour in `timeZone`, with its offset.',
};

export const count = (description: string) => ({ type: 'SafeInt', description }) as const;

export const PercentilesRef = builder.objectRef<Percentiles>('Percentiles').implement({
  description: 'Times in milliseconds, each within 2% of the nearest-rank value.',
  fields: (t) => ({
    count: t.expose('count', count('How many times were measured.')),
    p50: t.exposeFloat('p50', { description: 'The median.' }),
    p90: t.exposeFloat('p90', { description: 'Nine in ten took no longer.' }),
    p95: t.exposeFloat('p95', { description: '19 in 20 took no longer.' }),
    p99: t.exposeFloat('p99', { description: '99 in 100 took no longer.' }),
  }),
});

type GroupingArgs = { groupBy: ArgumentRef<SchemaTypes, Grouping[]>; timeZone: ArgumentRef<SchemaTypes, string> };

/** Declares a report's dimensions and groupings, and gives its arguments for them. */
export function groupingArgsOf(
  name: string,
  plural: string,
  own: Partial<Record<Dimension, string>>,
): (arg: ArgBuilder<SchemaTypes>) => GroupingArgs {
  const meanings = { ...own, ...SHARED_DIMENSIONS } as Record<Dimension, string>;
  const dimensions = describedEnum(`${name}Dimension`, `What ${plural} can be grouped by.`, meanings);
  const input = builder.inputType(`${name}Grouping`, {
    description: 'One key of a report.',
    fields: (t) => ({
      dimension: t.field({ type: dimensions, required: true, description: 'What to group by.' }),
      attributeName: t.string({ validate: FILTER_TEXT, description: 'With ATTRIBUTE, and only then.' }),
    }),
    validate: [
      ({ dimension, attributeName }) => (dimension === 'ATTRIBUTE') === (typeof attributeName === 'string'),
      { path: ['attributeName'], message: 'must be given with the dimension ATTRIBUTE, and only then' },
    ],
  });
  return (arg) => ({
    groupBy: arg({
      type: [input],
      required: true,
      defaultValue: [],
      validate: atMost(MAX_GROUPINGS),
      description: 'Up to 8 keys. With none there is one group.',
    }),
    timeZone: arg.string({
      required: true,
      defaultValue: 'UTC',
      validate: { refine: [[isTimeZone, { message: 'must be an IANA time zone name, such as Europe/Paris' }]] },
      description: 'An IANA name, for MONTH, WEEK, DAY and HOUR.',
    }),
  });
}

interface ReportShape<Row> {
  name: string;
  sums: ObjectRef<SchemaTypes, Summed<Row>>;
  /** The name of a group's field for its sums. */
  sumsField: string;
  groupDescription: string;
  /** What sorts the groups of one period. */
  order: string;
}

/** Declares a report's groups, and gives its fields `total` and `groups`. */
export function reportFieldsOf<Row>(
  shape: ReportShape<Row>,
): (t: ObjectFieldBuilder<SchemaTypes, Report<Row>>) => Record<string, FieldRef<SchemaTypes, unknown, 'Object'>> {
  const sums = shape.sums as ObjectRef<SchemaTypes, unknown>;
  const group = builder.objectRef<Group<unknown>>(`${shape.name}Group`).implement({
    description: shape.groupDescription,
    fields: (t) => ({
      keys: t.exposeStringList('keys', {
        nullable: { list: false, items: true },
        description:
          'One per grouping, in their order. Null where the record lacks it. MONTH is 2026-11, WEEK and DAY 2026-11-02, HOUR 2026-11-01T13:00-08:00.',
      }),
      [shape.sumsField]: t.field({ type: sums, description: "The group's sums.", resolve: (each) => each }),
    }),
  });
  const groups = connectionOf<Group<unknown>>(`${shape.name}Group`, group, 'groups');
  return (t) => ({
    total: t.field({
      type: sums,
      description: 'Over all that matches, whatever the page.',
      resolve: (report) => report.total(),
    }),
    groups: t.field({
      type: groups,
      description: `By month, week, day or hour where there is one, then ${shape.order}, then keys, nulls last.`,
      args: bulkPageArgs(t.arg, 100),
      resolve: (report, args) => report.groups(args) as never,
    }),
  });
}
