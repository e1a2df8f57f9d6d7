import { CommandFailure } from '../../app/errors.ts';
import { type Flags, isOn } from '../../app/setting.ts';
import { withBackend } from '../backend/connect.ts';
import { drawRunTrace, drawTrace } from '../output/draw-trace.ts';
import { printJson, printLines } from '../output/terminal.ts';
import type { TurnGap } from './documents.generated.ts';
import { loadRunTrace, loadTrace, type TracedTurn } from './load-trace.ts';

const COLUMNS_OF_A_PIPE = 100;

const GAP_NAMES_IN_JSON: Record<TurnGap, string> = {
  MISSING: 'MISSING_MODEL_CALLS',
  SHORT: 'FEWER_MODEL_CALLS_THAN_STEPS',
  UNEXPLAINED: 'UNEXPLAINED_USAGE',
};

const turnJson = ({ gap, steps, ...turn }: TracedTurn): object => ({
  ...turn,
  gaps: gap ? [GAP_NAMES_IN_JSON[gap]] : [],
  steps,
});

export async function trace(flags: Flags, id: string): Promise<void> {
  const asJson = isOn(flags, 'json');
  const found = await withBackend(flags, async ({ query }) => (await loadTrace(query, id)) ?? loadRunTrace(query, id));
  if (!found)
    throw new CommandFailure(
      `No session has the id "${id}", nor has any trace. \`turnledger sessions\` lists the sessions.`,
    );
  if (asJson) return printJson({ ...found, turns: found.turns.map(turnJson) });
  const columns = process.stdout.columns || COLUMNS_OF_A_PIPE;
  return printLines('runId' in found ? drawRunTrace(found, columns) : drawTrace(found, columns));
}
