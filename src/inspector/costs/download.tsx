import { useMutation, useQueryClient } from '@tanstack/preact-query';
import { stringify } from 'csv-stringify/browser/esm/sync';
import type { VNode } from 'preact';
import { CACHE_CSV, csvRows, USAGE_CSV } from '../../display/csv.ts';
import { type Caller, request } from '../api/request.ts';
import {
  CostSheetDocument,
  type CostSheetQuery,
  type CostSheetQueryVariables,
  type UsageGrouping,
} from './documents.generated.ts';

type Sheet = CostSheetQueryVariables & { groupBy: UsageGrouping[] };
type Groups = CostSheetQuery['usageReport']['groups']['nodes'];

const titlesOf = ({ groupBy }: Sheet): string[] =>
  groupBy.map(({ dimension, attributeName }: UsageGrouping) => attributeName ?? dimension.toLowerCase());

/** One request holds 50,000 groups. Past that, a write between two requests could drop a group or repeat it. */
async function readGroups(caller: Caller, sheet: Sheet): Promise<Groups> {
  const { signal } = new AbortController();
  let [groups, after]: [Groups, string | null] = [[], null];
  for (;;) {
    const { usageReport: report }: CostSheetQuery = await request(
      caller,
      CostSheetDocument,
      { ...sheet, after },
      signal,
    );
    groups = groups.concat(report.groups.nodes);
    after = report.groups.pageInfo.endCursor;
    if (report.groups.pageInfo.hasNextPage) continue;
    if (groups.reduce((sum, { usage }) => sum + usage.requests, 0) === report.total.requests) return groups;
    throw new Error('The records changed while they were read. Try again, or pick a range that has ended.');
  }
}

async function save(caller: Caller, sheet: Sheet): Promise<void> {
  const meter = sheet.meter.toLowerCase();
  const groups = (await readGroups(caller, sheet)).map(({ keys, usage }) => ({ keys: [meter, ...keys], sums: usage }));
  const rows = csvRows({ ...USAGE_CSV, ...CACHE_CSV }, ['meter', ...titlesOf(sheet)], groups);
  const file = new Blob([stringify(rows)], { type: 'text/csv' });
  const link = document.createElement('a');
  link.href = URL.createObjectURL(file);
  link.download = `costs-by-${titlesOf(sheet).join('-and-')}.csv`;
  link.click();
  URL.revokeObjectURL(link.href);
}

/** All the rows of a report, with exact amounts, whatever part of it the page shows. */
export function Download({ of: sheet }: { of: Sheet }): VNode {
  const caller = useQueryClient().getDefaultOptions().queries?.meta as Caller;
  const saving = useMutation({ mutationFn: () => save(caller, sheet), networkMode: 'always' });
  return (
    <p class="download">
      {saving.error && <span role="alert">No file was made. {saving.error.message}</span>}
      <button type="button" disabled={saving.isPending} onClick={() => saving.mutate()}>
        Download CSV by <bdi>{titlesOf(sheet).join(' and ').replaceAll('_', ' ')}</bdi>
      </button>
    </p>
  );
}
