// Each question to the store of a year, beside the SQL that answers it with a scan.
import { DAY_MS } from '../../src/model/periods.ts';
import { YEAR } from '../data/year.ts';
import { LatencyInDocument, ToolsInDocument, TurnsInDocument, UsageInDocument } from '../documents.generated.ts';

// Neither end is round, as for "the last 30 days".
const LAST_30_DAYS = { from: YEAR.to - 52 * DAY_MS + 37_654_321, to: YEAR.to - 22 * DAY_MS + 37_654_321 };

const SUMS = 'sum("inputTokens"), sum("outputTokens"), sum(cost) as cost';
const percentiles = (millis: string): string =>
  `percentile_disc(array[0.5, 0.95, 0.99]) within group (order by ${millis}) as times`;
const WITH_SETS = 'join attribute_sets on id = "attributeSet"';

const QUESTIONS = {
  cost: { document: UsageInDocument, table: 'attempt_requests', time: 'at', sums: SUMS },
  latency: { document: LatencyInDocument, table: 'attempt_requests', time: 'at', sums: percentiles('"latencyMs"') },
  tools: { document: ToolsInDocument, table: 'tool_calls', time: 'at', sums: percentiles('"durationMs"') },
  turns: {
    document: TurnsInDocument,
    table: 'turns',
    time: '"startedAt"',
    sums: `sum(cost) as total, ${percentiles('"durationMicros"::float8 / 1000')}`,
  },
};

export interface YearCase {
  title: string;
  document: (typeof QUESTIONS)[keyof typeof QUESTIONS]['document'];
  variables: object;
  /** Gives `count`, and `cost` or `times`, for each group. */
  scan: string;
  /** How many times faster than the scan it must be. */
  target?: number;
  /** Its time must not grow with the store. */
  isFlat?: boolean;
}

interface Options extends Pick<YearCase, 'target' | 'isFlat'> {
  range?: typeof YEAR;
  timeZone?: string;
  customer?: string;
}

function keyOf(by: string, timeZone: string): string {
  const local = `to_timestamp(at / 1000000) at time zone '${timeZone}'`;
  const keys: Record<string, string> = {
    MODEL: '"modelId"',
    TOOL: '"toolName"',
    STATUS: 'status',
    DAY: timeZone === 'UTC' ? `at / ${DAY_MS * 1000}` : `(${local})::date`,
    MONTH: `date_trunc('month', ${local})`,
    release: 'tags ->> 2',
  };
  return keys[by] ?? `attributes ->> '${by}'`;
}

function ask(title: string, question: keyof typeof QUESTIONS, by: string[], options: Options = {}): YearCase {
  const { range = YEAR, timeZone = 'UTC', customer, ...targets } = options;
  const { document, table, time, sums } = QUESTIONS[question];
  const groupBy = by.map((key) =>
    /^[A-Z]/.test(key) ? { dimension: key } : { dimension: 'ATTRIBUTE', attributeName: key },
  );
  const [from, to] = [range.from, range.to].map((millis) => new Date(millis).toISOString());
  const filter = { from, to, attributes: customer && [{ name: 'customer', value: customer }] };
  const scan = `
    select count(*)::int, ${sums} from ${table} ${customer || by.includes('customer') ? WITH_SETS : ''}
    where ${time} >= ${range.from * 1000} and ${time} < ${range.to * 1000}
      ${customer ? `and attributes @> '{"customer": "${customer}"}'` : ''}
    group by ${by.map((key) => keyOf(key, timeZone))}`;
  return { title, document, variables: { groupBy, filter, timeZone }, scan, ...targets };
}

const recent = { range: LAST_30_DAYS };
const inParis = { timeZone: 'Europe/Paris' };

export const YEAR_CASES: YearCase[] = [
  ask('The year by model', 'cost', ['MODEL'], { target: 100, isFlat: true }),
  ask('The year by day', 'cost', ['DAY'], { target: 100, isFlat: true }),
  ask('30 days by local day', 'cost', ['DAY'], { ...recent, timeZone: 'Asia/Kolkata', target: 10 }),
  ask('The year by customer', 'cost', ['customer'], { target: 10 }),
  ask('30 days of percentiles by model', 'latency', ['MODEL'], { ...recent, target: 10 }),
  ask('30 days of percentiles by tool', 'tools', ['TOOL'], { ...recent, target: 10 }),
  ask('The year by local day', 'cost', ['DAY'], { timeZone: 'America/Los_Angeles' }),
  ask('30 days by local day and model', 'cost', ['DAY', 'MODEL'], { ...recent, ...inParis }),
  ask('The year by local month and customer', 'cost', ['MONTH', 'customer'], inParis),
  ask('30 days by customer', 'cost', ['customer'], recent),
  ask("The largest customer's 30 days by local day", 'cost', ['DAY'], {
    ...recent,
    ...inParis,
    customer: 'customer-0',
  }),
  ask("The largest customer's 30 days by model", 'cost', ['MODEL'], { ...recent, customer: 'customer-0' }),
  ask("A small customer's 30 days by local day", 'cost', ['DAY'], { ...recent, ...inParis, customer: 'customer-700' }),
  ask("A small customer's 30 days by model", 'cost', ['MODEL'], { ...recent, customer: 'customer-700' }),
  ask("The year's turns by status", 'turns', ['STATUS']),
  ask("The year's turns by release", 'turns', ['release']),
];

export const RANGE_FOR_NAMES = Object.fromEntries(
  Object.entries(LAST_30_DAYS).map(([end, millis]) => [end, new Date(millis).toISOString()]),
);
