import { formatMoney } from '../../src/model/money.ts';
import { hexId, Random, range } from '../support/random.ts';
import { costOf, MODELS, type Model } from './models.ts';

export const START_MS = Date.UTC(2026, 8, 1);
export const PERIOD_MS = 90 * 86_400_000;
const TOOLS = ['Read', 'Edit', 'Bash', 'Grep', 'WebFetch', 'Write'];
const CUSTOMERS = 50;
export const RECORDS_PER_TURN = 20;

/** What the benchmark knows of a request, to check answers by. */
export interface KnownRequest {
  model: Model;
  atMs: number;
  customer: string;
  cost: bigint | null;
}

export interface KnownTurn {
  key: { sessionId: string; runId: string; turnId: string };
  startMs: number;
  endMs: number;
  customer: string;
  tools: string[];
  /** The tool that failed it. */
  cause: string | null;
  requests: KnownRequest[];
}

export interface Made<Known> {
  known: Known;
  records: object[];
}

export const customerOf = (name: string): string => `customer-${new Random(name).below(CUSTOMERS)}`;

function makeRequest(
  random: Random,
  model: Model,
  atMs: number,
  customer: string,
): KnownRequest & { input: number; output: number } {
  const [input, output] = [500 + random.below(40_000), 20 + random.below(1500)];
  return { model, atMs, customer, input, output, cost: costOf(model, input, output) };
}

/** A turn of four model calls and four tools, with the payloads that a producer sends along. */
export function makeTurn(
  name: string,
  sessionId: string,
  startMs: number,
  attributes: { customer: string; task_id: string },
): Made<KnownTurn> {
  const random = new Random(name);
  const key = { sessionId, runId: `run-${hexId(name, 12)}`, turnId: `turn-${hexId(`turn ${name}`, 8)}` };
  const model = random.pick(MODELS);
  const failingStep = random.oneIn(20) ? random.below(4) : -1;
  const known: KnownTurn = {
    key,
    startMs,
    endMs: startMs,
    customer: attributes.customer,
    tools: [],
    cause: null,
    requests: [],
  };
  const records: object[] = [];
  const id = (kind: string): string => `${kind}-${hexId(`${name} ${records.length}`, 16)}`;
  const event = (afterMs: number, fields: object): void => {
    known.endMs += afterMs;
    records.push({
      id: id('ev'),
      ...key,
      ts: known.endMs,
      partial: false,
      role: 'model',
      author: 'agent',
      attributes,
      ...fields,
    });
  };

  event(0, { content: { kind: 'text', text: 'Please look into the failing build and fix it.' } });
  for (const step of range(4)) {
    const [startedAt, latencyMs] = [known.endMs + 1, 300 + random.below(5000)];
    known.endMs = startedAt + latencyMs;
    const { input, output, ...request } = makeRequest(random, model, known.endMs, attributes.customer);
    known.requests.push(request);
    records.push({
      ...{
        schemaVersion: 1,
        ...key,
        logicalCallId: id('call'),
        attemptId: id('att'),
        step,
        attempt: 0,
        callKind: 'main',
        attributes,
      },
      ...{
        providerId: model.provider,
        modelId: model.id,
        startedAt,
        completedAt: known.endMs,
        latencyMs,
        status: 'completed',
      },
      ...{ finishReason: 'tool-calls', usageBasis: 'reported', inputTokens: input, outputTokens: output },
      costBasis: model.cents ? 'priced' : 'unpriced',
      costUsd: request.cost === null ? undefined : Number(formatMoney(request.cost)),
      pricingRates: model.cents && {
        modelKey: model.id,
        inputUsdPer1M: model.cents[0] / 100,
        outputUsdPer1M: model.cents[1] / 100,
      },
    });
    const [callId, toolName] = [id('toolu'), random.pick(TOOLS)];
    known.tools.push(toolName);
    if (step === failingStep) known.cause = toolName;
    event(2, { content: { kind: 'function_call', id: callId, name: toolName, args: { path: 'src/build.ts' } } });
    event(1, {
      actions: {
        toolDispatch: { operationId: id('op'), providerToolCallId: callId, toolName, recoveryMode: 'replay_safe' },
      },
    });
    event(random.below(2000), {
      content: { kind: 'function_response', id: callId, result: 'done', isError: step === failingStep },
    });
  }
  event(1, { content: { kind: 'text', text: 'The build passes again.' } });
  event(1, { actions: { tokenUsage: { input: 1000, output: 100, runtimeSteps: 4 } } });
  event(1, { status: known.cause ? 'failed' : 'completed' });
  return { known, records };
}

export interface KnownSession {
  id: string;
  turns: KnownTurn[];
}

export function makeSession(name: string, startMs: number, turnCount = 10): Made<KnownSession> {
  const id = `session-${hexId(name, 16)}`;
  const attributes = { customer: customerOf(name), task_id: `job-${hexId(name, 12)}` };
  const turns = range(turnCount).map((index) => makeTurn(`${name} ${index}`, id, startMs + index * 40_000, attributes));
  return { known: { id, turns: turns.map((turn) => turn.known) }, records: turns.flatMap((turn) => turn.records) };
}

export interface KnownTask {
  id: string;
  requests: KnownRequest[];
}

export function makeTask(name: string, startMs: number, receiptCount = 10): Made<KnownTask> {
  const random = new Random(name);
  const known: KnownTask = { id: `task-${hexId(name, 12)}`, requests: [] };
  const customer = customerOf(name);
  const records = range(receiptCount).map((index) => {
    const { input, output, ...request } = makeRequest(random, random.pick(MODELS), startMs + index * 3000, customer);
    const { model, cost, atMs } = request;
    const serial = hexId(`${name} ${index}`, 40);
    known.requests.push(request);
    return {
      ...{
        receipt_id: `ir_${serial.slice(0, 20)}`,
        request_id: `req_${serial.slice(20)}`,
        timestamp: new Date(atMs).toISOString(),
      },
      ...{
        route: 'default',
        provider: model.provider,
        model: model.id,
        status: 'success',
        prompt_tokens: input,
        completion_tokens: output,
      },
      pricing: model.cents && {
        input_usd_per_million: String(model.cents[0] / 100),
        output_usd_per_million: String(model.cents[1] / 100),
        source: 'list',
      },
      ...{ estimated_cost_usd: cost === null ? null : formatMoney(cost), attributes: { task_id: known.id, customer } },
      ...{ total_latency_ms: random.below(90_000) / 10, retry_count: 0 },
    };
  });
  return { known, records };
}

export function sumOf(requests: readonly { cost: bigint | null }[]): bigint | null {
  return requests.reduce<bigint | null>((sum, { cost }) => (cost === null ? sum : (sum ?? 0n) + cost), null);
}

export const usd = (cost: bigint | null): string | null => (cost === null ? null : formatMoney(cost));
export const requestsOf = (session: KnownSession): KnownRequest[] => session.turns.flatMap((turn) => turn.requests);
