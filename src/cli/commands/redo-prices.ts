import { CommandFailure, UsageError } from '../../app/errors.ts';
import { type Flags, isOn } from '../../app/setting.ts';
import { printable } from '../../display/printable.ts';
import { counted, dollars } from '../../display/units.ts';
import { formatMoney, parseMoney } from '../../model/money.ts';
import { withBackend } from '../backend/connect.ts';
import { isConfirmed } from '../output/confirm.ts';
import { printJson, printLines, warn } from '../output/terminal.ts';
import { RedoPricesDocument, type RedoPricesMutation } from './documents.generated.ts';
import { checkRange, instantIn } from './values.ts';

type Change = RedoPricesMutation['pricesRedo'];

interface Scope {
  modelId: string;
  from: string | undefined;
  to: string | undefined;
}

const WHY_NO_CHANGE =
  "The model's id must match whole, a sender's own cost never changes, and a running server reads TURNLEDGER_PRICES only when it starts.";

/** From flags alone: a variable that was set for a report must never choose which costs change. */
function scopeOf(flags: Flags): Scope {
  if (!flags.model) throw new UsageError('Give --model, with an id as `turnledger report --by model` shows it.');
  const [from, to] = ['from', 'to'].map((name) => {
    const parsed = instantIn('UTC').optional().safeParse(flags[name]);
    if (parsed.success) return parsed.data;
    throw new UsageError(`--${name} ${parsed.error.issues[0]?.message}.`);
  });
  checkRange(from, to);
  return { modelId: String(flags.model), from, to };
}

const scopeWords = ({ modelId, from, to }: Scope): string =>
  printable([`of ${modelId}`, from && `from ${from}`, to && `before ${to}`].filter(Boolean).join(' '));

function difference({ beforeUsd, afterUsd }: Change): string {
  const amounts = [beforeUsd, afterUsd].map((usd) => (usd === null ? 'unknown' : dollars(usd))).join(' to ');
  const [before, after] = [beforeUsd, afterUsd].map((usd) => (usd === null ? null : parseMoney(usd)));
  if (typeof before !== 'bigint' || typeof after !== 'bigint') return `from ${amounts}`;
  const [size, direction] = after < before ? [before - after, 'less'] : [after - before, 'more'];
  return `from ${amounts} (${dollars(formatMoney(size))} ${direction})`;
}

export async function redoPrices(flags: Flags): Promise<void> {
  const [asJson, scope] = [isOn(flags, 'json'), scopeOf(flags)];
  const change = await withBackend(flags, async ({ query }) => {
    const run = async (dryRun: boolean): Promise<Change> =>
      (await query(RedoPricesDocument, { ...scope, dryRun })).pricesRedo;
    const found = await run(true);
    if (found.changed === 0) return found;
    const preview = `The cost of ${counted(found.changed, 'attempt')} ${scopeWords(scope)} would go ${difference(found)}.`;
    if (asJson) warn(preview);
    else
      await printLines([preview]).catch(() => {
        throw new CommandFailure('No cost was changed: the output is closed.');
      });
    if (!flags.yes && !(await isConfirmed('Price them again? The old costs are not kept.')))
      throw new CommandFailure('No cost was changed. Answer y, or give --yes.');
    return run(false);
  });
  if (asJson) return printJson(change);
  return printLines(
    change.changed === 0
      ? [`Nothing to change: the prices in force give no attempt ${scopeWords(scope)} another cost.`, WHY_NO_CHANGE]
      : [`Priced ${counted(change.changed, 'attempt')} again: ${difference(change)}.`],
  );
}
