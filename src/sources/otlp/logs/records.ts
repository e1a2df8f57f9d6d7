// From what one log says to our records.
import { type LogMark, logEventId } from '../../../model/agent-logs.ts';
import type { Attributes } from '../../../model/attributes.ts';
import type { Entry } from '../../../model/entry.ts';
import { Invalid } from '../../../model/fields.ts';
import { type Instant, toMillis } from '../../../model/instant.ts';
import { parseMoney } from '../../../model/money.ts';
import type { Attempt, EventFacts, TurnKey } from '../../../model/records.ts';
import { asId } from '../../salvage.ts';
import { firstLabel, httpStatusOf } from '../facts.ts';
import { countsOf, usageOf } from '../usage.ts';
import type { Values } from '../values.ts';
import type { Logged, LoggedRequest, LoggingAgent } from './agent.ts';

export interface Log {
  agent: LoggingAgent;
  values: Values;
  turn: TurnKey;
  /** The same whenever this log is sent. */
  digest: string;
  startedAt: Instant;
  endedAt: Instant;
  attributes: Attributes;
}

const UNKNOWN = 'unknown';

/** One word, which cannot quote a prompt. */
const wordIn = (text = ''): string | undefined => /^\w[\w.]{0,63}$/.exec(text)?.[0];

const agentRunOf = ({ agent, values }: Log): string | undefined => asId(values.text(agent.keys.agentRun)) ?? undefined;

function attemptOf(log: Log, request: LoggedRequest): Attempt | Invalid {
  const { agent, values, turn, digest, startedAt, endedAt } = log;
  const model = firstLabel(values, ['model']);
  const counts = countsOf(values, agent.counts, false);
  const usage = counts && !(counts instanceof Invalid) ? usageOf(counts, agent.counting, model) : counts;
  if (usage instanceof Invalid) return usage;
  // A cost of 0 stands for no price.
  const cost = parseMoney(request.cost ?? '') || null;
  const firstTokenMs = Number(values.get('ttft_ms'));
  const isWhole = usage?.input !== undefined && usage.output !== undefined && !usage.incomplete;
  return {
    sessionId: turn.sessionId,
    runId: turn.runId,
    turnId: turn.turnId,
    attemptId: digest,
    logicalCallId: digest,
    ordinal: 0,
    callKind: request.callKind,
    providerId: agent.provider,
    modelId: model ?? UNKNOWN,
    startedAt,
    completedAt: endedAt,
    status: request.status,
    usageBasis: usage ? (isWhole ? 'REPORTED' : 'PARTIAL') : 'MISSING',
    inputTokens: usage?.input ?? null,
    outputTokens: usage?.output ?? null,
    cacheReadInputTokens: usage?.cacheRead ?? null,
    cacheWriteInputTokens: usage?.cacheWrite ?? null,
    cost,
    attributes: log.attributes,
    details: {
      toldBy: 'logs',
      step: 0,
      latencyMs: toMillis(endedAt - startedAt),
      reasoningTokens: usage?.reasoning,
      timeToFirstTokenMs: Number.isFinite(firstTokenMs) && firstTokenMs >= 0 ? firstTokenMs : undefined,
      providerRequestId: asId(request.requestId) ?? undefined,
      httpStatus: httpStatusOf(request.httpStatus),
      errorClass: wordIn(request.errorClass),
      serviceTier: wordIn(request.serviceTier),
      agentRunId: agentRunOf(log),
      retryable: request.isFinal && false,
      usage: cost === null ? usage : undefined,
      rates: cost === null ? undefined : { source: 'sender' },
    },
  };
}

export function entriesOf(log: Log, logged: Logged): Entry[] | Invalid {
  if (logged.kind === 'request') {
    const record = attemptOf(log, logged);
    return record instanceof Invalid ? record : [{ kind: 'attempt', record }];
  }
  const { agent, values, digest, startedAt, endedAt, attributes } = log;
  const { sessionId, runId, turnId } = log.turn;
  const agentRunId = agentRunOf(log);
  const event = (mark: LogMark, ts: Instant, facts: EventFacts): Entry => ({
    kind: 'event',
    record: {
      sessionId,
      runId,
      turnId,
      id: logEventId(mark, digest),
      ts,
      facts: Object.assign(facts, { agentRunId }),
      attributes,
    },
  });
  if (logged.kind === 'prompt' || logged.kind === 'sent') return [event(logged.kind, startedAt, {})];

  const toolName = firstLabel(values, [agent.keys.toolName]) ?? UNKNOWN;
  const callId = asId(values.text(agent.keys.callId)) ?? undefined;
  if (logged.kind === 'permission') {
    const decision = logged.isAllowed ? 'allow' : 'deny';
    return [event('permission', startedAt, { permission: { decision, toolName, callId } })];
  }
  return [
    event('dispatch', startedAt, { dispatch: { toolName, callId: callId ?? digest } }),
    event('result', endedAt, { result: { callId: callId ?? digest, isError: logged.isError } }),
  ];
}
