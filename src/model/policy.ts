import {
  type Attributes,
  countAttributes,
  mergeAttributes,
  NO_ATTRIBUTES,
  overlayAttributes,
  TOO_MANY_ATTRIBUTES,
} from './attributes.ts';
import { type Entry, type Rejected, rejected } from './entry.ts';
import { LIMITS } from './limits.ts';
import { saysCutOff } from './outcome.ts';
import { standInFor } from './stand-in.ts';
import { looksLikeName } from './text.ts';

/** From the least text kept to the most. */
export const ERROR_TEXT_LEVELS = ['none', 'runtime', 'all'] as const;

/** What the operator lets us keep beyond the fixed allow-list. */
export interface IngestPolicy {
  errorText: (typeof ERROR_TEXT_LEVELS)[number];
  attributeKeys: readonly string[];
}

function dropErrorText({ kind, record }: Entry, { errorText }: IngestPolicy): void {
  if (kind === 'span' && record.facts.errorClass !== undefined) {
    const { facts } = record;
    if (saysCutOff(facts.errorClass)) facts.cutOff = true;
    if (!looksLikeName(facts.errorClass as string)) facts.errorClass = undefined;
  }
  if (errorText === 'all') return;
  if (kind === 'span' && record.facts.errorMessage !== undefined) record.facts.errorMessage = undefined;
  if (kind === 'event' && errorText === 'none' && record.facts.error) record.facts.error.message = undefined;
}

/** Gives a stand-in its batch's attributes, as many as fit. */
export function withBatch(standIn: Entry, batch: Attributes): Entry {
  if (standIn.kind === 'span') standIn.record.batch = overlayAttributes(standIn.record.batch, batch);
  else standIn.record.attributes = overlayAttributes(batch, standIn.record.attributes);
  return standIn;
}

/** Every way in leads through here. Applies the policy and the batch's attributes to a fresh entry, in place. */
export function applyPolicy(entry: Entry, policy: IngestPolicy, batch: Attributes): Entry | Rejected {
  dropErrorText(entry, policy);
  if (batch === NO_ATTRIBUTES) return entry;
  if (entry.kind === 'unreadable') return withBatch(entry, batch);

  const merged =
    entry.kind === 'span'
      ? mergeAttributes(entry.record.batch, batch)
      : mergeAttributes(batch, entry.record.attributes);
  if (countAttributes(merged) > LIMITS.attributes)
    return rejected('INVALID', `attributes: with those of the batch, ${TOO_MANY_ATTRIBUTES}`, standInFor(entry));
  if (entry.kind === 'span') entry.record.batch = merged;
  else entry.record.attributes = merged;
  return entry;
}
