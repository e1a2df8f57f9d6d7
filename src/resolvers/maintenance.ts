import { type Filled, fillPrices } from '../ingest/prices/fill.js';
import { rebuild } from '../ingest/rebuild.js';
import type { Context } from './context.js';

export const pricesFill = (context: Context): Promise<Filled> => fillPrices(context.ledger);

export async function summariesRebuild(context: Context): Promise<{ sessions: number }> {
  return { sessions: await rebuild(context.ledger) };
}
