import type { Query } from '../backend/backend.ts';
import {
  type DrawnStepFragment,
  RunTurnsDocument,
  SessionDocument,
  type SessionQuery,
  SessionTurnsDocument,
  type TurnFragment,
  TurnStepsDocument,
} from './documents.generated.ts';
import { IN_BULK, readPages } from './pages.ts';

export type TracedTurn = Omit<TurnFragment, 'steps'> & { steps: DrawnStepFragment[] };
export type Trace = NonNullable<SessionQuery['session']> & { turns: TracedTurn[] };

/** The turns of one run, which for OpenTelemetry is one trace. They may lie in several sessions. */
export interface RunTrace {
  runId: string;
  turns: (TracedTurn & { session: { id: string } })[];
}

// Each comes with up to 200 steps.
const TURNS_PER_PAGE = 200;
const TRACE_ID = /^[\da-f]{32}$/i;

async function allSteps(query: Query, { id, steps }: TurnFragment): Promise<DrawnStepFragment[]> {
  if (!steps.pageInfo.hasNextPage) return steps.nodes;
  const rest = await readPages(async (page) => (await query(TurnStepsDocument, { id, ...page })).turn?.steps, {
    size: IN_BULK,
    after: steps.pageInfo.endCursor,
  });
  return steps.nodes.concat(rest.nodes);
}

/** A whole session, however many turns and steps it has. */
export async function loadTrace(query: Query, id: string): Promise<Trace | null> {
  const { session } = await query(SessionDocument, { id });
  if (!session) return null;
  const { nodes } = await readPages(
    async (page) => (await query(SessionTurnsDocument, { id, ...page })).session?.turns,
    { size: TURNS_PER_PAGE },
  );
  const turns: TracedTurn[] = [];
  for (const turn of nodes) turns.push({ ...turn, steps: await allSteps(query, turn) });
  return { ...session, turns };
}

/** Oldest turn first. */
export async function loadRunTrace(query: Query, runId: string): Promise<RunTrace | null> {
  const { nodes } = await readPages(async (page) => (await query(RunTurnsDocument, { runId, ...page })).turns, {
    size: TURNS_PER_PAGE,
  });
  const turns: RunTrace['turns'] = [];
  for (const turn of nodes.reverse()) turns.push({ ...turn, steps: await allSteps(query, turn) });
  if (turns.length > 0) return { runId, turns };
  // Trace ids are stored in lower case, and some tools show them in upper.
  return TRACE_ID.test(runId) && runId !== runId.toLowerCase() ? loadRunTrace(query, runId.toLowerCase()) : null;
}
