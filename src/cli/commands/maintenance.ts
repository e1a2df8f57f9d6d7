import { type Flags, isOn } from '../../app/setting.ts';
import { count, counted } from '../../display/units.ts';
import { withBackend } from '../backend/connect.ts';
import { printJson, printLines } from '../output/terminal.ts';
import { FillPricesDocument, RebuildDocument } from './documents.generated.ts';

export async function fillPrices(flags: Flags): Promise<void> {
  const asJson = isOn(flags, 'json');
  const { pricesFill: filled } = await withBackend(flags, ({ query }) => query(FillPricesDocument, {}));
  if (asJson) return printJson(filled);
  return printLines([
    `Priced ${counted(filled.priced, 'attempt')}; ${count(filled.stillUnpriced)} still without a price.`,
    ...(filled.stillUnpriced > 0
      ? ['Add their models to the file in TURNLEDGER_PRICES. A running server reads it only when it starts.']
      : []),
  ]);
}

export async function rebuild(flags: Flags): Promise<void> {
  const asJson = isOn(flags, 'json');
  const { summariesRebuild: rebuilt } = await withBackend(flags, ({ query }) => query(RebuildDocument, {}));
  return asJson
    ? printJson(rebuilt)
    : printLines([`Rebuilt the summaries of ${counted(rebuilt.sessions, 'session')}.`]);
}
