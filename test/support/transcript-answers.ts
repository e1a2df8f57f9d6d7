import { expect } from 'vitest';
import { EraseDocument } from './documents.generated.ts';
import { emptyTruth } from './transcripts/script.ts';
import { recordsOf } from './transcripts.ts';

const COST = 'cost { certainty atLeastUsd atMostUsd reasons unboundedParts }';
const COUNTS = Object.keys(emptyTruth());

export const eraseAll = (server) => server.query(EraseDocument, { input: { before: '9999-01-01T00:00:00Z' } });

/** Sends what the readers made. Nothing may be rejected. */
export async function send(server, records: string[]) {
  const result = await server.append(records.join('\n'));
  expect(result.rejections).toEqual([]);
  return result;
}

export const importFiles = (server, files) => send(server, recordsOf(files));

/** The sums over all sessions, in the form of a generated session's truth, and the whole store's cost. */
export async function storeTotals(server) {
  await server.catchUp();
  const { sessions, usageReport } = await server.query(`{
    sessions(first: 100) { nodes { totals { ${COUNTS.join(' ')} } } }
    usageReport(meter: ATTEMPTS) { total { requests inputTokens outputTokens ${COST} } } }`);
  const sum = (name) => sessions.nodes.reduce((total, { totals }) => total + totals[name], 0);
  const counts = Object.fromEntries(COUNTS.map((name) => [name, sum(name)]));
  const { cost, ...reported } = usageReport.total;
  expect(reported).toEqual({
    requests: counts.attempts,
    inputTokens: counts.inputTokens,
    outputTokens: counts.outputTokens,
  });
  return { counts, cost };
}

export async function traceOf(server, id) {
  const { session } = await server.query(
    `query ($id: ID!) { session(id: $id) {
      parent { id } attributes { name value } coverage { modelCalls unreadableRecords }
      totals { ${COUNTS.join(' ')} compactionCalls ${COST} }
      turns(first: 50) { nodes {
        turnId status isCopy durationMs gap failure { code causeName } totals { turns attempts ${COST} }
        agentRuns { agentRunId name parentAgentRunId startedByStepId status }
        steps(first: 200) { nodes { __typename stepId status agentRunId durationMs
          ... on ToolStep { toolName }
          ... on LogicalCall { modelId callKind attempts { status httpStatus inputTokens outputTokens isCopy } } } } } } } }`,
    { id },
  );
  return session && { ...session, turns: session.turns.nodes.map((turn) => ({ ...turn, steps: turn.steps.nodes })) };
}
