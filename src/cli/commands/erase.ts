import * as z from 'zod';
import { CommandFailure, UsageError } from '../../app/errors.ts';
import type { Flags } from '../../app/setting.ts';
import { printable } from '../../display/printable.ts';
import { counted } from '../../display/units.ts';
import { withBackend } from '../backend/connect.ts';
import { isConfirmed } from '../output/confirm.ts';
import { printLines } from '../output/terminal.ts';
import { EraseDocument, type EraseMutation, type LedgerEraseInput } from './documents.generated.ts';
import { attributePair, instantIn } from './values.ts';

interface Selection {
  input: Omit<LedgerEraseInput, 'dryRun'>;
  words: string;
}

const SELECTIONS: Record<string, z.ZodType<Selection, string>> = {
  session: z
    .string()
    .min(1, 'must not be empty')
    .transform((sessionId) => ({ input: { sessionId }, words: `of session ${sessionId}` })),
  attribute: attributePair.transform((attribute) => ({
    input: { attribute },
    words: `with ${attribute.name}=${attribute.value}`,
  })),
  before: instantIn('UTC').transform((before) => ({ input: { before }, words: `from before ${before}` })),
};

/** From flags alone: a variable that was set for an import must never choose what is erased. */
function selectionOf(flags: Flags): Selection {
  const [only, second] = Object.entries(SELECTIONS).flatMap(([name, schema]) =>
    ((flags[name] ?? []) as string[]).map((text) => ({ name, parsed: schema.safeParse(text) })),
  );
  if (!only || second) throw new UsageError('Give exactly one of --session, --attribute and --before, once.');
  if (only.parsed.success) return only.parsed.data;
  throw new UsageError(`--${only.name} ${only.parsed.error.issues[0]?.message}.`);
}

type Counts = EraseMutation['ledgerErase'];

const amount = ({ sessions, receipts, otherTraces }: Counts): string =>
  otherTraces > 0
    ? `${counted(sessions, 'session')}, ${counted(receipts, 'receipt')} and parts of ${counted(otherTraces, 'other trace')}`
    : `${counted(sessions, 'session')} and ${counted(receipts, 'receipt')}`;

const caveats = ({ sharedSessions, otherTraces }: Counts): string[] =>
  [
    sharedSessions > 0 &&
      `Sessions go whole, including ${counted(sharedSessions, 'session')} with another value of that attribute too.`,
    otherTraces > 0 && 'A trace outside those sessions loses only the spans or the values that match.',
  ].filter((line) => line !== false);

export async function erase(flags: Flags): Promise<void> {
  const { input, words } = selectionOf(flags);
  const erased = await withBackend(flags, async ({ query }) => {
    const run = async (dryRun: boolean) => (await query(EraseDocument, { input: { ...input, dryRun } })).ledgerErase;
    const found = await run(true);
    const isMiss = found.sessions + found.receipts + found.otherTraces === 0;
    // A scheduled erasure by age often finds nothing, which is no fault. A name that matches nothing may be a typo.
    if (isMiss && input.before) return null;
    if (isMiss) throw new CommandFailure(`Nothing to erase: no records ${words}.`);
    await printLines([`Found ${amount(found)} ${printable(words)}.`, ...caveats(found)]).catch(() => {
      throw new CommandFailure('Nothing was erased: the output is closed.');
    });
    if (!flags.yes && !(await isConfirmed('Erase them? This cannot be undone.')))
      throw new CommandFailure('Nothing was erased. Answer y, or give --yes.');
    return run(false);
  });
  if (!erased) return printLines([`Nothing to erase: no records ${words}.`]);
  await printLines([
    `Erased ${amount(erased)}.`,
    'Your own files are untouched: importing them again brings the records back.',
  ]);
}
