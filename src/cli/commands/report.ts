import { type Flags, isOn, setting } from '../../app/setting.ts';
import { counted } from '../../display/units.ts';
import type { Query } from '../backend/backend.ts';
import { csvOf, describeRequest, jsonOf, linesOf, type Sheet, type Summary } from '../output/report-forms.ts';
import { printJson, printLines, styled, warn, write } from '../output/terminal.ts';
import { type Extras, usageSheet } from '../output/usage-sheet.ts';
import {
  AttributeNamesDocument,
  type Meter,
  ReportDocument,
  type UsageDimension,
  type UsageFragment,
} from './documents.generated.ts';
import { readUntilConsistent } from './pages.ts';
import { readReport, warnOfUnknownAttributes } from './read-report.ts';
import { withRecords } from './receipts-file.ts';
import { byAttribute, type Grouping, groupingOf, type ReportFlags, readReportFlags } from './report-flags.ts';
import { meter } from './values.ts';

interface MeterReport extends Summary<UsageFragment> {
  meter: Meter;
  turnsWithGaps: number | null;
}

const TITLES = { RECEIPTS: 'Receipts (metered by a gateway)', ATTEMPTS: 'Attempts (recorded by agents)' };
const DIMENSIONS = [
  'PROVIDER',
  'MODEL',
  'REQUESTED_MODEL',
  'ROUTE',
  'OUTCOME',
  'AGENT',
  'ERROR_CLASS',
  'SESSION',
] as const;
// A receipt can tell these only in an attribute.
const OF_RECEIPT: Record<string, string> = { AGENT: 'agent', ERROR_CLASS: 'error_class', SESSION: 'session_id' };

/** Null for the route of an attempt, which has none. */
function groupingOn(meter: Meter, by: string): Grouping<UsageDimension> | null {
  const grouping = groupingOf(by, DIMENSIONS);
  if (meter === 'ATTEMPTS') return grouping.dimension === 'ROUTE' ? null : grouping;
  const attributeName = OF_RECEIPT[grouping.dimension];
  return attributeName ? byAttribute(attributeName) : grouping;
}

async function loadReport(query: Query, meter: Meter, request: ReportFlags, extras: Extras): Promise<MeterReport> {
  const { by, from, to, where: attributes, timeZone } = request;
  const groupings = by.map((each) => groupingOn(meter, each));
  const groupBy = groupings.filter((grouping) => grouping !== null);
  const { groups, total, turnsWithGaps } = await readReport<UsageFragment, Pick<MeterReport, 'turnsWithGaps'>>((page) =>
    query(ReportDocument, { meter, groupBy, filter: { from, to, attributes }, timeZone, ...extras, ...page }),
  );
  const shown = groups.map(({ keys, sums }) => ({
    keys: groupings.map((grouping) => grouping && (keys[groupBy.indexOf(grouping)] ?? null)),
    sums,
  }));
  return { meter, groups: shown, total, turnsWithGaps };
}

const addsUp = ({ groups, total }: MeterReport): boolean =>
  groups.reduce((requests, { sums }) => requests + sums.requests, 0) === total.requests;

async function warnOfHiddenAttributes(query: Query, by: string[], reports: readonly MeterReport[]): Promise<void> {
  const hiding = by.filter((each) => groupingOf(each, DIMENSIONS).dimension !== 'ATTRIBUTE');
  if (hiding.length === 0) return;
  const names = await query(AttributeNamesDocument, {});
  for (const name of hiding) {
    const isHidden = ({ meter }: MeterReport): boolean =>
      groupingOn(meter, name)?.attributeName !== name &&
      names[meter === 'RECEIPTS' ? 'receipts' : 'attempts'].includes(name);
    if (reports.some(isHidden))
      warn(`Some requests also have an attribute named ${name}. To group by that, give --by attribute:${name}.`);
  }
}

const gapNotes = ({ turnsWithGaps }: MeterReport): string[] =>
  turnsWithGaps
    ? [`${counted(turnsWithGaps, 'turn')} had model calls that were not recorded. These sums lack them.`]
    : [];

function reportLines(sheet: Sheet<UsageFragment>, by: string[], reports: readonly MeterReport[]): string[] {
  if (reports.length === 0) return ['No requests to report on.'];
  const tables = reports.flatMap((each) => [
    '',
    styled('bold', TITLES[each.meter]),
    ...linesOf(sheet, by, each),
    ...gapNotes(each),
  ]);
  if (reports.length > 1) tables.push('', 'Both meters may have seen the same request, so do not add their totals.');
  return tables.slice(1);
}

export async function report(flags: Flags): Promise<void> {
  const request = readReportFlags(flags);
  const extras = { cache: isOn(flags, 'cache'), latency: isOn(flags, 'latency') };
  const only = setting(flags, 'meter', meter);
  const { by, form } = request;
  const reports = await withRecords(flags, async (query) => {
    const loading = (only ? [only] : (['RECEIPTS', 'ATTEMPTS'] as const)).map((each) =>
      readUntilConsistent(() => loadReport(query, each, request, extras), addsUp),
    );
    const found = (await Promise.all(loading)).filter(({ total }) => total.cost.certainty !== 'NONE');
    const groups = found.flatMap((each) => each.groups);
    await warnOfHiddenAttributes(query, by, found);
    await warnOfUnknownAttributes(
      query,
      'request',
      request,
      by.map((each) => groupingOf(each, DIMENSIONS)),
      groups,
    );
    return found;
  });
  const sheet = usageSheet(extras);
  if (form === 'text') return printLines(reportLines(sheet, by, reports));
  if (form === 'json') {
    const meters = reports.map((each) => ({
      meter: each.meter.toLowerCase(),
      ...jsonOf(sheet, each),
      turns_with_gaps: each.turnsWithGaps,
    }));
    return printJson({ ...describeRequest(request), meters });
  }
  reports.flatMap(gapNotes).forEach(warn);
  const groups = reports.flatMap((each) =>
    each.groups.map(({ keys, sums }) => ({ keys: [each.meter.toLowerCase(), ...keys], sums })),
  );
  return write(csvOf(sheet, ['meter', ...by], groups));
}
