// Logs tell of single moments. Where a turn starts and ends, and which requests are one call, follows from their order.
import { logTurnId, markOfEvent } from '../model/agent-logs.ts';
import { groupBy } from '../model/collections.ts';
import { compareInstants, type Instant, later, toMillis } from '../model/instant.ts';
import type { Attempt, EventFacts, RuntimeEvent, TerminalStatus, TurnKey, Unreadable } from '../model/records.ts';
import { compareCodePoints } from '../model/text.ts';

interface Records {
  events: RuntimeEvent[];
  attempts: Attempt[];
  unreadable: Unreadable[];
}

/** The order of the events of one instant. */
const MARKS = ['prompt', 'sent', 'permission', 'dispatch', 'result'];
const rankOf = (event: RuntimeEvent): number => MARKS.indexOf(markOfEvent(event) ?? '');
const isPrompt = (event: RuntimeEvent): boolean => markOfEvent(event) === 'prompt';

/** Gives each request the start that was logged apart. A start that no request ended is spend with no record. */
function takeStarts(events: readonly RuntimeEvent[], attempts: readonly Attempt[]): void {
  const coming = events.filter((event) => markOfEvent(event) === 'sent').reverse();
  const begun: RuntimeEvent[] = [];
  for (const attempt of attempts) {
    while (coming.length > 0 && (coming.at(-1) as RuntimeEvent).ts <= attempt.completedAt)
      begun.push(coming.pop() as RuntimeEvent);
    const start = begun.pop();
    if (!start || attempt.startedAt < attempt.completedAt) continue;
    attempt.startedAt = start.ts;
    attempt.details.latencyMs = toMillis(attempt.completedAt - start.ts);
  }
  for (const { facts } of begun.concat(coming)) facts.usage = { lacksCalls: true };
}

/** A request that did not complete is tried again by the next of its kind and model, unless it was the last try. */
function joinRetries(attempts: readonly Attempt[]): void {
  const toRetry = new Map<string, Attempt>();
  let steps = 0;
  for (const attempt of attempts) {
    const key = `${attempt.callKind} ${attempt.modelId}`;
    const failed = toRetry.get(key);
    const isRetry = failed !== undefined && failed.completedAt <= attempt.startedAt;
    attempt.details.step = isRetry ? failed.details.step : steps++;
    if (isRetry) {
      attempt.logicalCallId = failed.logicalCallId;
      attempt.ordinal = failed.ordinal + 1;
      toRetry.delete(key);
    }
    if (attempt.status !== 'COMPLETED' && attempt.details.retryable !== false) toRetry.set(key, attempt);
  }
}

/** No log says that a turn is over. It is taken to be when its last main request left nothing to do. */
function statusOf({ events, attempts }: Records, isFollowed: boolean): TerminalStatus | undefined {
  const last = attempts.findLast(({ callKind }) => callKind === 'main');
  const isUnanswered = events.some(({ ts, facts }) => facts.usage?.lacksCalls && ts >= (last?.completedAt ?? 0n));
  if (isUnanswered) return isFollowed ? 'ABORTED' : undefined;
  if (!last) return undefined;
  if (last.status !== 'COMPLETED') return 'FAILED';
  // A tool may be allowed, and even start, while the request that asks for it is still streaming.
  const askedForTool = ({ ts, facts }: RuntimeEvent): boolean =>
    (facts.permission ?? facts.result) !== undefined && ts > last.startedAt;
  return events.some((event) => !event.facts.agentRunId && askedForTool(event)) ? undefined : 'COMPLETED';
}

function settle(turn: Records, isNamed: boolean, isFollowed: boolean): void {
  const { events, attempts } = turn;
  joinRetries(attempts);
  const isTurn =
    events.some((event) => isPrompt(event) || event.facts.dispatch) ||
    (isNamed && attempts.some(({ callKind }) => callKind === 'main'));
  if (!isTurn) {
    for (const { facts } of events) facts.outsideTurn = true;
    for (const { details } of attempts) details.outsideTurn = true;
    return;
  }
  const status = statusOf(turn, isFollowed);
  if (!status) return;
  const { sessionId, runId, turnId, attributes } = (events[0] ?? attempts[0]) as RuntimeEvent | Attempt;
  const ts = later(events.at(-1)?.ts ?? null, attempts.at(-1)?.completedAt ?? 0n);
  events.push({ sessionId, runId, turnId, id: `${turnId}:status`, ts, facts: { status }, attributes });
}

/** Takes prompts in time order, and returns the turn of the latest that came by an instant. */
function turnFinder(prompts: readonly RuntimeEvent[]): (at: Instant) => string | undefined {
  return (at) => {
    let [low, high] = [0, prompts.length];
    while (low < high) {
      const middle = (low + high) >> 1;
      if ((prompts[middle] as RuntimeEvent).ts <= at) low = middle + 1;
      else high = middle;
    }
    const prompt = prompts[low - 1];
    return prompt && logTurnId(prompt.id.slice(-32));
  };
}

/** Returns new records, so the stored ones stay as they are. */
export function turnsOfLogs(stored: Records): Records {
  const sorted = stored.events.toSorted(
    (left, right) =>
      compareInstants(left.ts, right.ts) || rankOf(left) - rankOf(right) || compareCodePoints(left.id, right.id),
  );
  const { runId, turnId: storedTurnId } = (sorted[0] ?? stored.attempts[0]) as TurnKey;
  const isNamed = storedTurnId !== runId;
  const findTurn = turnFinder(isNamed ? [] : sorted.filter(isPrompt));
  const turnAt = (at: Instant): string => findTurn(at) ?? storedTurnId;

  // A tool's result goes with its dispatch, though the user may have typed in between.
  const dispatchedAt = new Map(sorted.map(({ facts, ts }) => [facts.dispatch?.callId, ts]));
  const events = sorted.map((event) => {
    const at = (event.facts.result && dispatchedAt.get(event.facts.result.callId)) ?? event.ts;
    return Object.assign({}, event, {
      turnId: turnAt(at),
      facts: Object.assign<EventFacts, EventFacts>({}, event.facts),
    });
  });
  const attempts = stored.attempts
    .toSorted((a, b) => compareInstants(a.completedAt, b.completedAt) || compareCodePoints(a.attemptId, b.attemptId))
    .map((attempt) => Object.assign({}, attempt, { details: Object.assign({}, attempt.details) }));
  takeStarts(events, attempts);
  for (const attempt of attempts) attempt.turnId = turnAt(attempt.startedAt);

  const [eventsOf, attemptsOf] = [groupBy(events, ({ turnId }) => turnId), groupBy(attempts, ({ turnId }) => turnId)];
  const lastTurnId = turnAt(sorted.at(-1)?.ts ?? 0n);
  const turns = [...new Set([...eventsOf.keys(), ...attemptsOf.keys()])].map((turnId) => {
    const turn = { events: eventsOf.get(turnId) ?? [], attempts: attemptsOf.get(turnId) ?? [], unreadable: [] };
    settle(turn, isNamed, turnId !== lastTurnId);
    return turn;
  });
  return {
    events: turns.flatMap((turn) => turn.events),
    attempts,
    unreadable: stored.unreadable.map((record) => ({ ...record, turnId: turnAt(record.at) })),
  };
}
