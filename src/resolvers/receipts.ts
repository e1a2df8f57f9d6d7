import { indexBy } from '../model/collections.ts';
import { type Cost, describeCost } from '../model/cost.ts';
import type { Receipt } from '../model/records.ts';
import { isId } from '../model/text.ts';
import { rangeOfReceipt } from '../pricing/range.ts';
import { AttributeSets } from '../store/attribute-sets.ts';
import { findRecordsLike } from '../store/authority/records.ts';
import type { Context } from './context.ts';

export async function loadReceipt(context: Context, id: string): Promise<Receipt | null> {
  if (!isId(id)) return null;
  const batch = async (ids: readonly string[]): Promise<(Receipt | null)[]> => {
    const reader = { db: (await context.stored()).db, sets: new AttributeSets() };
    const receipts = await findRecordsLike(
      reader,
      'receipt',
      ids.map((each) => ({ id: each })),
    );
    const found = indexBy(receipts, (receipt) => receipt.id);
    return ids.map((each) => found.get(each) ?? null);
  };
  return context.loader('receipt', batch).load(id);
}

export const costOfReceipt = (receipt: Receipt): Cost => describeCost(rangeOfReceipt(receipt), 1);
