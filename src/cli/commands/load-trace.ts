import type { Query } from '../backend/backend.js';
import {
  type DrawnStepFragment,
  SessionDocument,
  type SessionQuery,
  SessionTurnsDocument,
  type TurnFragment,
  TurnStepsDocument,
  TurnsMissingModelCallsDocument,
  TurnsWithFewerModelCallsDocument,
  TurnsWithUnexplainedUsageDocument,
} from './documents.generated.js';
import { IN_BULK, readPages } from './pages.js';

const GAP_LISTS = [
  ['MISSING_MODEL_CALLS', TurnsMissingModelCallsDocument],
  ['FEWER_MODEL_CALLS_THAN_STEPS', TurnsWithFewerModelCallsDocument],
  ['UNEXPLAINED_USAGE', TurnsWithUnexplainedUsageDocument],
] as const;

type Gap = (typeof GAP_LISTS)[number][0];

export type TracedTurn = TurnFragment & { gaps: Gap[]; steps: DrawnStepFragment[] };
export type Trace = NonNullable<SessionQuery['session']> & { turns: TracedTurn[] };

// Each comes with up to 200 steps.
const TURNS_PER_PAGE = 200;

async function loadGaps(query: Query, id: string): Promise<Map<string, Gap[]>> {
  const gaps = new Map<string, Gap[]>();
  for (const [gap, document] of GAP_LISTS) {
    const { nodes } = await readPages(async (page) => (await query(document, { id, ...page })).session?.coverage.turns);
    for (const turn of nodes) gaps.set(turn.id, [...(gaps.get(turn.id) ?? []), gap]);
  }
  return gaps;
}

/** A whole session, however many turns and steps it has. */
export async function loadTrace(query: Query, id: string): Promise<Trace | null> {
  const { session } = await query(SessionDocument, { id });
  if (!session) return null;
  const { nodes } = await readPages(
    async (page) => (await query(SessionTurnsDocument, { id, ...page })).session?.turns,
    {
      size: TURNS_PER_PAGE,
    },
  );
  const gaps = await loadGaps(query, id);
  const turns: TracedTurn[] = [];
  for (const { steps, ...turn } of nodes) {
    const rest = steps.pageInfo.hasNextPage
      ? await readPages(async (page) => (await query(TurnStepsDocument, { id: turn.id, ...page })).turn?.steps, {
          size: IN_BULK,
          after: steps.pageInfo.endCursor,
        })
      : undefined;
    turns.push({ ...turn, gaps: gaps.get(turn.id) ?? [], steps: steps.nodes.concat(rest?.nodes ?? []) });
  }
  return { ...session, turns };
}
