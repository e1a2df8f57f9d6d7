// The one shape of a request, for every source and both meters. Tasks and reports read nothing else.
import type { Attributes } from '../model/attributes.ts';
import type { CostRange } from '../model/cost.ts';
import type { Instant } from '../model/instant.ts';
import type { Money } from '../model/money.ts';
import { hasUnknownCost, outcomeOf, outcomeRank } from '../model/outcome.ts';
import type { Attempt, EconomicStatus, MeteredRequest, Receipt } from '../model/records.ts';
import { rangeOfAttempt, rangeOfReceipt } from '../pricing/range.ts';
import { cacheSavings } from '../pricing/savings.ts';
import { countedAttempts } from './steps.ts';
import { callsOf, type Turn } from './turn.ts';

export interface RequestRow extends Omit<MeteredRequest, 'attributes'>, CostRange {
  /** The time that reports place it at. */
  at: Instant;
  startedAt: Instant;
  attributeSet: string | null;
  /** A position in `OUTCOMES`. */
  outcome: number;
  unknownCost: boolean;
  usageMissing: boolean;
  /** The id of its logical call, or of its receipt. */
  callId: string;
  ordinal: number;
  /** It is its call's last attempt, whose outcome is the call's. */
  endsCall: boolean;
  /** The attempts of its call differ in their attributes, so a task may hold only some of them. */
  inMixedCall: boolean;
  /** How many times it tried again: 1 for an attempt after its call's first, and a receipt's own count. */
  retries: number;
  reasoningTokens: number | null;
  /** These two are null unless it completed. */
  latencyMs: number | null;
  firstTokenMs: number | null;
  /** Null without rates. */
  cacheSavings: Money | null;
  /** These are an attempt's. */
  bundleId: string | null;
  sessionId: string | null;
  runId: string | null;
  turnId: string | null;
  callKind: string | null;
  /** The name of its agent run. */
  agent: string | null;
  /** Null where it is the model that served it. */
  requestedModelId: string | null;
  errorClass: string | null;
  /** Its `Telling`. */
  told: string | null;
  teller: string | null;
  receivedAt: Instant | null;
  /** This is a receipt's. */
  route: string | null;
}

/** No request takes no time. A record that gives none is stored with 0, which must not pull a percentile down. */
const timed = (latencyMs: number): number | null => latencyMs || null;

function requestRow(request: MeteredRequest, range: CostRange, status: EconomicStatus, at: Instant): RequestRow {
  return {
    at,
    startedAt: at,
    providerId: request.providerId,
    modelId: request.modelId,
    inputTokens: request.inputTokens,
    outputTokens: request.outputTokens,
    cacheReadInputTokens: request.cacheReadInputTokens,
    cacheWriteInputTokens: request.cacheWriteInputTokens,
    cost: range.cost,
    atLeast: range.atLeast,
    atMost: range.atMost,
    reasons: range.reasons,
    unboundedParts: range.unboundedParts,
    attributeSet: null,
    outcome: outcomeRank(status),
    unknownCost: hasUnknownCost(status, range.cost),
    usageMissing: request.inputTokens === null && request.outputTokens === null,
    callId: '',
    ordinal: 0,
    endsCall: true,
    inMixedCall: false,
    retries: 0,
    reasoningTokens: null,
    latencyMs: null,
    firstTokenMs: null,
    cacheSavings: null,
    bundleId: null,
    sessionId: null,
    runId: null,
    turnId: null,
    callKind: null,
    agent: null,
    requestedModelId: null,
    errorClass: null,
    told: null,
    teller: null,
    receivedAt: null,
    route: null,
  };
}

function requestOfAttempt(attempt: Attempt, bundleId: string): RequestRow {
  const { details } = attempt;
  const { requestedModelId = attempt.modelId, errorClass = null, telling } = details;
  const row = requestRow(attempt, rangeOfAttempt(attempt), outcomeOf(attempt.status), attempt.completedAt);
  row.startedAt = attempt.startedAt;
  row.usageMissing = attempt.usageBasis === 'MISSING';
  row.callId = attempt.logicalCallId;
  row.ordinal = attempt.ordinal;
  row.reasoningTokens = details.reasoningTokens ?? null;
  row.cacheSavings = cacheSavings(attempt, details.rates, details.usage?.cacheWrite1h);
  // The sum of a turn's calls has the time of none of them.
  if (attempt.status === 'COMPLETED' && !details.sumsTurn) {
    row.latencyMs = timed(details.latencyMs);
    row.firstTokenMs = details.timeToFirstTokenMs ?? null;
  }
  row.bundleId = bundleId;
  row.sessionId = attempt.sessionId;
  row.runId = attempt.runId;
  row.turnId = attempt.turnId;
  row.callKind = attempt.callKind;
  row.requestedModelId = requestedModelId === attempt.modelId ? null : requestedModelId;
  row.errorClass = errorClass;
  row.told = telling?.request ?? null;
  row.teller = telling?.teller ?? null;
  row.receivedAt = telling?.receivedAt ?? null;
  return row;
}

export const agentNamesOf = ({ runs }: Turn): Map<string | null | undefined, string | null> =>
  new Map(runs.map((run) => [run.agentRunId, run.name]));

/** A copy has no row. */
export function requestsOfTurn(
  turn: Turn,
  bundleId: string,
  setIdOf: (attributes: Attributes) => string | null,
): RequestRow[] {
  const agents = agentNamesOf(turn);
  return callsOf(turn).flatMap((call) => {
    const attempts = countedAttempts(call);
    const sets = attempts.map((attempt) => setIdOf(attempt.attributes));
    const inMixedCall = sets.some((set) => set !== sets[0]);
    return attempts.map((attempt, index) => {
      const row = requestOfAttempt(attempt, bundleId);
      row.attributeSet = sets[index] ?? null;
      row.endsCall = index === attempts.length - 1;
      row.retries = Number(attempt !== call.attempts[0]);
      row.inMixedCall = inMixedCall;
      row.agent = agents.get(attempt.details.agentRunId) ?? null;
      return row;
    });
  });
}

const NO_TOKENS = { inputTokens: null, outputTokens: null, cacheReadInputTokens: null, cacheWriteInputTokens: null };

/** A simulated one is listed, and adds neither cost nor tokens. */
export function requestOfReceipt(receipt: Receipt, attributeSet: string | null): RequestRow {
  const row = requestRow(receipt, rangeOfReceipt(receipt), receipt.status, receipt.ts);
  const { simulated, rates, latencyMs, retryCount: retries } = receipt.details;
  if (simulated) Object.assign(row, NO_TOKENS);
  else {
    row.cacheSavings = cacheSavings(receipt, rates);
    row.latencyMs = receipt.status === 'SUCCESS' ? timed(latencyMs) : null;
  }
  return Object.assign(row, { attributeSet, retries, callId: receipt.id, route: receipt.route });
}
