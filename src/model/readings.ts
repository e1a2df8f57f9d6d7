import type { Attempt, AttemptDetails, EventFacts, RuntimeEvent, Standing } from './records.ts';

export type EventOrAttempt = RuntimeEvent | Attempt;

type Placing = Standing & { agentRunId?: string | undefined };

export const standingOf = (record: EventOrAttempt): EventFacts | AttemptDetails =>
  'facts' in record ? record.facts : record.details;

export function withStanding<Item extends EventOrAttempt>(record: Item, change: Placing): Item {
  return 'facts' in record
    ? { ...record, facts: { ...record.facts, ...change } }
    : { ...record, details: { ...record.details, ...change } };
}

export const isReading = (record: EventOrAttempt): boolean =>
  'facts' in record ? record.facts.revision !== undefined : record.details.toldBy === 'transcript';

/** Each of these only grows as more lines are read. */
function progressOf(record: EventOrAttempt): number[] {
  if ('facts' in record) return [record.facts.durationMs ?? 0, record.facts.revision ?? 0];
  const { inputTokens, outputTokens, usageBasis, ordinal, completedAt, modelId } = record;
  const tokens = (inputTokens ?? 0) + (outputTokens ?? 0);
  return [tokens, Number(usageBasis === 'REPORTED'), ordinal, Number(completedAt), Number(modelId !== 'unknown')];
}

/** Above zero where `left` is the fuller. */
export function compareReadings(left: EventOrAttempt, right: EventOrAttempt): number {
  const ofRight = progressOf(right);
  return progressOf(left).reduce((order, part, index) => order || part - (ofRight[index] as number), 0);
}

function surenessOf(record: EventOrAttempt): number {
  const { guessedTurn, outsideTurn } = standingOf(record);
  return guessedTurn ? Number(!outsideTurn) : 2;
}

/** What the fuller reading says, in the turn of the surer one. Returns `stored` itself where that is all it has. */
export function revise<Item extends EventOrAttempt>(stored: Item, sent: Item): Item {
  const [fuller, surer] = [compareReadings(sent, stored), surenessOf(sent) - surenessOf(stored)];
  const content = (fuller || surer) > 0 ? sent : stored;
  const place = surer > 0 ? sent : stored;
  if (content === place) return content;
  const { outsideTurn, guessedTurn, agentRunId } = standingOf(place);
  return withStanding(
    { ...content, runId: place.runId, turnId: place.turnId },
    { outsideTurn, guessedTurn, agentRunId },
  );
}
