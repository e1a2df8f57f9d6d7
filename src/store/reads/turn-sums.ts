import { sql } from 'kysely';
import { isGiven } from '../conditions.ts';
import type { ProjectDb } from '../project-db.ts';
import { choicesOf } from '../rollups/holders.ts';
import { SUBJECTS } from '../rollups/subjects.ts';
import { keysGiven, type ReportRequest } from './report-plan.ts';
import { matchingTurns, type TurnFilter } from './turns.ts';

/** A turn filter as a report's. The conditions that the roll-ups know nothing of make it a scan. */
export function turnsToSum(db: ProjectDb, filter: TurnFilter): Omit<ReportRequest, 'groupBy' | 'timeZone'> {
  const { from, to, status, failureCode, causeName, lastCauseName, attributes, anyAttributes, ...others } = filter;
  const choices = choicesOf([...(attributes ?? []), ...(anyAttributes ?? [])]);
  const needsTwoOfOneName = (attributes?.length ?? 0) + choicesOf(anyAttributes ?? []).length > choices.length;
  const isNarrower = needsTwoOfOneName || Object.values(others).some(isGiven);
  return {
    subject: SUBJECTS.turns,
    from,
    to,
    keys: keysGiven({ status, failureCode, causeName, lastCauseName }),
    attributes: choices,
    narrowed: isNarrower ? sql`${matchingTurns(db, filter).selectAll()}` : undefined,
  };
}
