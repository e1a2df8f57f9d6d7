import type { Query } from '../backend/backend.ts';
import type { Group, Summary } from '../output/report-forms.ts';
import { warn } from '../output/terminal.ts';
import { AttributeValuesDocument, type PageFragment } from './documents.generated.ts';
import { IN_BULK, type PageRequest, readPages } from './pages.ts';
import { otherAttributeNames } from './receipts-file.ts';
import type { Grouping, ReportFlags } from './report-flags.ts';

interface Reply<Sums> {
  total: Sums;
  groups: { nodes: Group<Sums>[]; pageInfo: PageFragment };
}

/** All the groups, with the rest of the last reply. */
export async function readReport<Sums, Rest>(
  ask: (page: PageRequest) => Promise<{ report: Reply<Sums> & Rest }>,
): Promise<Summary<Sums> & Omit<Rest, 'groups'>> {
  let last!: Reply<Sums> & Rest;
  const nextPage = async (page: PageRequest): Promise<Reply<Sums>['groups']> => {
    last = (await ask(page)).report;
    return last.groups;
  };
  const { nodes } = await readPages(nextPage, { size: IN_BULK });
  return { ...last, groups: nodes };
}

/** An attribute that nothing has, or a value that nothing has, is usually a misspelt one. */
export async function warnOfUnknownAttributes(
  query: Query,
  noun: string,
  { where }: ReportFlags,
  groupBy: readonly Grouping<string>[],
  groups: readonly Group<unknown>[],
): Promise<void> {
  for (const [index, { attributeName: name }] of groupBy.entries()) {
    if (name !== undefined && groups.length > 0 && groups.every(({ keys }) => keys[index] === null))
      warn(`No ${noun} in the report has the attribute ${name}.${await otherAttributeNames(query, name)}`);
  }
  for (const { name, value } of groups.length === 0 ? where : []) {
    const { like, others } = await query(AttributeValuesDocument, { name, value });
    if (others.length === 0) warn(`Nothing has the attribute ${name}.${await otherAttributeNames(query, name)}`);
    else if (like[0] !== value) warn(`Nothing has ${name}=${value}. Some of its values: ${others.join(', ')}.`);
  }
}
