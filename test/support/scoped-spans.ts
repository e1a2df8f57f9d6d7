// Spans that carry their scope and service, so that any selection of them can be sent as one export.
import { expect } from 'vitest';
import type { Client } from './client.ts';
import { inTrace, keyValues, traceId } from './records.ts';

/** A span's `fields` for one whose parent is in another process. */
export const REMOTE = { flags: 0x301 };

export const threw = (type) => ({
  status: { code: 2 },
  events: [{ name: 'exception', attributes: keyValues({ 'exception.type': type }) }],
});

/** Takes spans with `scope` and `service` among their fields. */
export const scopedExport = (spans) => ({
  resourceSpans: spans.map(({ scope = 'app', service, ...span }) => ({
    resource: { attributes: keyValues(service ? { 'service.name': service } : {}) },
    scopeSpans: [{ scope: { name: scope }, spans: [span] }],
  })),
});

export async function sendSpans(client: Client, spans, headers = {}) {
  expect(await client.traces(scopedExport(spans), headers)).toEqual({});
}

let traces = 1000;

/** A trace that no other test of the file uses: its id, and the builder of its spans. */
export const newTrace = () => ({ id: traceId(++traces), span: inTrace(traces) });

/** Sends one new trace, and returns its id. */
export async function sendTrace(client: Client, write) {
  const { id, span } = newTrace();
  await sendSpans(client, write(span));
  return id;
}

const COST = 'certainty usd reasons';
const TURN = `
  turnId runId status isCopy gap session { id }
  totals { turns attempts retries toolCalls failedToolCalls inputTokens outputTokens cost { ${COST} } }
  failure { code causeName lastCauseName step { stepId } lastStep { stepId } }
  agentRuns { agentRunId name parentAgentRunId startedByStepId status cost { ${COST} } ownCost { ${COST} } }
  steps {
    nodes {
      stepId kind status agentRunId durationMs
      ... on ToolStep { toolName errorClass }
      ... on LogicalCall {
        attempts {
          attemptId status providerId modelId isCopy cost { ${COST} }
          inputTokens outputTokens cacheReadInputTokens cacheWriteInputTokens reasoningTokens
        }
      }
    }
  }`;

/** A trace's turns by start, in whichever sessions they are, with their runs and copies. */
export async function turnsOfTrace(client: Client, runId: string) {
  await client.catchUp();
  const { turns } = await client.query(
    `query ($runId: String) { turns(first: 20, filter: { runId: $runId }) { nodes { ${TURN} } } }`,
    { runId },
  );
  return turns.nodes.toReversed().map((turn) => ({ ...turn, steps: turn.steps.nodes }));
}

/** Sends one new trace, and returns its only turn. */
export async function turnFrom(client: Client, write) {
  const turns = await turnsOfTrace(client, await sendTrace(client, write));
  expect(turns).toHaveLength(1);
  return turns[0];
}

export const attemptsIn = (turn) => turn.steps.flatMap((step) => step.attempts ?? []);
