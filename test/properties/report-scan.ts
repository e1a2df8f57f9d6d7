// What a report must say, worked out row by row from the derived rows, with no roll-up and none of the server's code for time.
import { formatMoney } from '../../src/model/money.ts';
import { attributesOfTags } from '../../src/model/tags.ts';

const formats = new Map();

function clockIn(timeZone, micros) {
  const two = '2-digit';
  const options = { year: 'numeric', month: two, day: two, hour: two, hourCycle: 'h23', timeZoneName: 'longOffset' };
  if (!formats.has(timeZone)) formats.set(timeZone, new Intl.DateTimeFormat('en', { ...options, timeZone }));
  const parts = formats.get(timeZone).formatToParts(Number(micros / 1000n));
  const { year, month, day, hour, timeZoneName } = Object.fromEntries(parts.map(({ type, value }) => [type, value]));
  const date = new Date(`${year}-${month}-${day}`);
  const monday = new Date(date.getTime() - ((date.getUTCDay() + 6) % 7) * 86_400_000);
  return {
    MONTH: `${year}-${month}`,
    WEEK: monday.toISOString().slice(0, 10),
    DAY: `${year}-${month}-${day}`,
    HOUR: `${year}-${month}-${day}T${hour}:00${timeZoneName.slice(3) || '+00:00'}`,
  };
}

const KEYS = {
  PROVIDER: (row) => row.providerId,
  MODEL: (row) => row.modelId,
  REQUESTED_MODEL: (row) => row.requestedModelId ?? row.modelId,
  SESSION: (row) => row.sessionId,
  AGENT: (row) => row.agent,
  ERROR_CLASS: (row) => row.errorClass,
  OUTCOME: (row) => (row.endsCall ? ['FAILED', 'FAILED', 'SUCCEEDED'][row.outcome] : 'RETRIED'),
  TOOL: (row) => row.toolName,
  STATUS: (row) => row.status,
};

const sum = (rows, of) => rows.reduce((total, row) => total + Number(of(row)), 0);
const signed = (amount) => (amount < 0n ? `-${formatMoney(-amount)}` : formatMoney(amount));

function money(rows, column) {
  const known = rows.filter((row) => row[column] !== null);
  return known.length === 0 ? null : signed(known.reduce((total, row) => total + row[column], 0n));
}

function cost(rows) {
  const unboundedParts = sum(rows, (row) => row.unboundedParts);
  const atMostUsd = unboundedParts > 0 ? null : (money(rows, 'atMost') ?? '0');
  return { usd: money(rows, 'cost'), atLeastUsd: money(rows, 'atLeast') ?? '0', atMostUsd, unboundedParts };
}

const within2Percent = (wanted) => ({
  asymmetricMatch: (found) => Math.abs(found - wanted) <= 0.02 * wanted,
  toAsymmetricMatcher: () => `about ${wanted}`,
  $$typeof: Symbol.for('jest.asymmetricMatcher'),
});

function percentiles(times) {
  const sorted = times.filter((time) => time !== null).sort((left, right) => left - right);
  const at = (percent) => within2Percent(sorted[Math.ceil((sorted.length * percent) / 100) - 1]);
  return sorted.length === 0 ? null : { count: sorted.length, p50: at(50), p90: at(90), p99: at(99) };
}

const COST = 'cost { usd atLeastUsd atMostUsd unboundedParts }';
const PERCENTILES = '{ count p50 p90 p99 }';

const usage = (meter, table, dimensions) => ({
  field: 'usageReport',
  name: 'Usage',
  args: `meter: ${meter},`,
  table,
  dimensions,
  sumsField: 'usage',
  selection: `requests failedRequests retries inputTokens cacheReadInputTokens cacheSavingsUsd ${COST} latency ${PERCENTILES}`,
  sums: (rows) => ({
    requests: rows.length,
    failedRequests: sum(rows, (row) => row.outcome !== 2),
    retries: sum(rows, (row) => row.retries),
    inputTokens: sum(rows, (row) => row.inputTokens),
    cacheReadInputTokens: sum(rows, (row) => row.cacheReadInputTokens),
    cacheSavingsUsd: money(rows, 'cacheSavings'),
    cost: cost(rows),
    latency: percentiles(rows.map((row) => row.latencyMs)),
  }),
});

export const REPORTS = {
  attempts: usage('ATTEMPTS', 'attempt_requests', [
    'MODEL',
    'PROVIDER',
    'REQUESTED_MODEL',
    'SESSION',
    'OUTCOME',
    'AGENT',
  ]),
  receipts: usage('RECEIPTS', 'receipt_requests', ['MODEL', 'PROVIDER', 'OUTCOME']),
  tools: {
    field: 'toolReport',
    name: 'Tool',
    table: 'tool_calls',
    dimensions: ['TOOL', 'AGENT', 'ERROR_CLASS'],
    selection: `calls failedCalls duration ${PERCENTILES}`,
    sums: (rows) => ({
      calls: rows.length,
      failedCalls: sum(rows, (row) => row.failed),
      duration: percentiles(rows.map((row) => row.durationMs)),
    }),
  },
  turns: {
    field: 'turnReport',
    name: 'Turn',
    table: 'turns',
    dimensions: ['STATUS'],
    selection: `turns failedTurns ${COST} duration ${PERCENTILES}`,
    sums: (rows) => ({
      turns: sum(rows, (row) => row.turns),
      failedTurns: sum(rows, (row) => row.failedTurns),
      cost: cost(rows),
      duration: percentiles(rows.map((row) => (row.status === 'OPEN' ? null : Number(row.durationMicros) / 1000))),
    }),
  },
};

/** Each with `at`, and `pairs` for its attributes. */
export async function rowsOf(server, { table }) {
  if (table === 'turns') {
    const turns = await server.sql('select *, "startedAt" as at from turnledger.turns');
    const pairsOf = ({ tags }) => attributesOfTags(tags.filter((tag) => tag.startsWith('a:')).map((tag) => ({ tag })));
    return turns.map((turn) => ({ ...turn, pairs: pairsOf(turn) }));
  }
  const rows = await server.sql(
    `select * from turnledger.${table} left join turnledger.attribute_sets on id = "attributeSet"`,
  );
  return rows.map((row) => ({
    ...row,
    pairs: Object.entries(row.attributes ?? {}).map(([name, value]) => ({ name, value })),
  }));
}

const byKeys = (groups) => Object.fromEntries(groups.map(([keys, sums]) => [JSON.stringify(keys), sums]));
const valuesOf = (pairs, name) => pairs.filter((pair) => pair.name === name).map((pair) => pair.value);

/** Of `rows` by report, those of one report that a token with `only` sees. */
export function rowsSeenWith(only, name, rows) {
  const isOwn = (pairs) =>
    Object.entries(only).every(
      ([key, value]) => String([...new Set(valuesOf(pairs, key))].map((each) => each === value)) === 'true',
    );
  const isInOwnSession = ({ sessionId }) =>
    isOwn(rows.turns.filter((turn) => turn.sessionId === sessionId).flatMap((turn) => turn.pairs));
  if (name === 'tools' || name === 'turns') return rows[name].filter(isInOwnSession);
  return rows[name]
    .filter((row) => isOwn(row.pairs))
    .map((row) => (isInOwnSession(row) ? row : { ...row, sessionId: null }));
}

export function scanned(report, rows, { groupBy, timeZone, filter }) {
  const { from, to, attributes, anyAttributes, status, ...keys } = filter;
  const either = anyAttributes ?? attributes;
  const chosen = (row, name) =>
    valuesOf(row.pairs, name).filter(
      (value) => !valuesOf(either, name).length || valuesOf(either, name).includes(value),
    );
  const matching = rows.filter(
    (row) =>
      (!from || row.at >= BigInt(Date.parse(from)) * 1000n) &&
      (!to || row.at < BigInt(Date.parse(to)) * 1000n) &&
      (!status || status.includes(row.status)) &&
      either.every(({ name }) => chosen(row, name).length > 0) &&
      Object.entries(keys).every(([key, value]) => row[key] === value),
  );
  const groups = new Map();
  for (const row of matching) {
    let combinations = [[]];
    for (const { dimension, attributeName } of groupBy) {
      const own = attributeName
        ? chosen(row, attributeName)
        : [KEYS[dimension] ? KEYS[dimension](row) : clockIn(timeZone, row.at)[dimension]];
      combinations = combinations.flatMap((before) => (own.length > 0 ? own : [null]).map((key) => [...before, key]));
    }
    for (const text of combinations.map((each) => JSON.stringify(each)))
      groups.set(text, [...(groups.get(text) ?? []), row]);
  }
  return {
    total: report.sums(matching),
    groups: byKeys(Array.from(groups, ([text, ofGroup]) => [JSON.parse(text), report.sums(ofGroup)])),
  };
}

export async function reported(server, { field, name, args = '', sumsField = 'use', selection }, variables) {
  const query = `query ($groupBy: [${name}Grouping!]!, $filter: ${name}Filter, $timeZone: String!) {
    report: ${field}(${args} groupBy: $groupBy, filter: $filter, timeZone: $timeZone) {
      total { ${selection} } groups(first: 1000) { nodes { keys sums: ${sumsField} { ${selection} } } } } }`;
  const { total, groups } = (await server.query(query, variables)).report;
  return { total, groups: byKeys(groups.nodes.map(({ keys, sums }) => [keys, sums])) };
}
