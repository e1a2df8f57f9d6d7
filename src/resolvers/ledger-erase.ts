import type { Attribute } from '../model/attributes.ts';
import { formatInstant, type Instant } from '../model/instant.ts';
import { type Maybe, when } from '../store/conditions.ts';
import type { EraseTarget } from '../store/erasure.ts';
import { type Erased, erase } from '../write/erase.ts';
import { audited } from './audit.ts';
import type { Context } from './context.ts';
import { badArgument } from './errors.ts';

export interface EraseInput {
  sessionId?: Maybe<string>;
  attribute?: Maybe<Attribute>;
  before?: Maybe<Instant>;
  dryRun: boolean;
}

export function ledgerErase(context: Context, { dryRun, ...targets }: EraseInput): Promise<Erased> {
  const given = Object.entries(targets).filter(([, value]) => value !== null && value !== undefined);
  if (given.length !== 1) throw badArgument('input', 'needs exactly one of sessionId, attribute and before');
  const erasing = erase(context.project, Object.fromEntries(given) as EraseTarget, dryRun);
  // Neither the session's id nor the attribute's value, which the log would keep after they were erased.
  const asked = {
    by: given[0]?.[0],
    attribute: targets.attribute?.name,
    before: when(targets.before, formatInstant)[0],
  };
  return dryRun ? erasing : audited(context, 'erased', asked, erasing);
}
