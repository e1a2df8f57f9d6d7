// The record that a draft gives now. Each is a fresh object, which whoever stores it may alter.
import { digestOfParts } from '../model/digest.ts';
import type { Entry } from '../model/entry.ts';
import type { Instant } from '../model/instant.ts';
import type { Draft, EventDraft, RequestDraft } from './transcript-drafts.ts';

const instantOf = (millis: number): Instant => BigInt(millis) * 1000n;
const fingerprintOf = ({ kind, repeatedAs }: Draft): string | undefined =>
  repeatedAs && digestOfParts(['transcript', kind, repeatedAs]);

function eventOf(sessionId: string, draft: EventDraft): Entry {
  const { turnId, outsideTurn, guessedTurn, agentRunId } = draft.scope;
  const { at, attributes } = draft.origin;
  const facts = Object.assign({ outsideTurn, guessedTurn, agentRunId }, draft.facts);
  const fingerprint = fingerprintOf(draft);
  return {
    kind: 'event',
    record: { sessionId, runId: turnId, turnId, id: draft.id, ts: instantOf(at), facts, fingerprint, attributes },
  };
}

function attemptOf(sessionId: string, draft: RequestDraft): Entry {
  const { turnId, outsideTurn, guessedTurn, agentRunId } = draft.scope;
  const { usage, origin } = draft;
  const startedAt = Math.min(draft.startedAt, origin.at);
  const [latencyMs, reasoningTokens] = [origin.at - startedAt, usage?.reasoning];
  const own = {
    outsideTurn,
    guessedTurn,
    agentRunId,
    latencyMs,
    reasoningTokens,
    usage,
    toldBy: 'transcript' as const,
  };
  const basis = usage?.incomplete ? 'PARTIAL' : 'REPORTED';
  return {
    kind: 'attempt',
    record: {
      sessionId,
      runId: turnId,
      turnId,
      attemptId: draft.id,
      logicalCallId: draft.logicalCallId,
      ordinal: draft.ordinal,
      callKind: draft.callKind,
      providerId: draft.providerId,
      modelId: draft.modelId,
      startedAt: instantOf(startedAt),
      completedAt: instantOf(origin.at),
      status: draft.failed ? 'FAILED' : 'COMPLETED',
      usageBasis: usage ? basis : 'MISSING',
      inputTokens: usage?.input ?? null,
      outputTokens: usage?.output ?? null,
      cacheReadInputTokens: usage?.cacheRead ?? null,
      cacheWriteInputTokens: usage?.cacheWrite ?? null,
      cost: null,
      details: Object.assign(own, draft.details),
      fingerprint: fingerprintOf(draft),
      attributes: origin.attributes,
    },
  };
}

export function entryOf(sessionId: string, draft: Draft): Entry {
  if (draft.kind === 'event') return eventOf(sessionId, draft);
  if (draft.kind === 'attempt') return attemptOf(sessionId, draft);
  const {
    id: recordId,
    turnId = null,
    origin: { at, attributes },
  } = draft;
  return {
    kind: 'unreadable',
    record: { sessionId, kind: 'unidentified', recordId, runId: turnId, turnId, at: instantOf(at), attributes },
  };
}
