// What a token with `only` sees. It is one overlay beneath every read, in which a table that is not named is empty.
import { sql } from 'kysely';
import type { Attribute } from '../model/attributes.ts';
import { attributeTag, attributeTagPrefix } from '../model/tags.ts';
import { jsonOfPairs } from './attribute-sets.ts';
import { allOf, type Condition } from './conditions.ts';
import { columnsWith } from './derived/columns.ts';
import type { Overlay, ProjectDb, Sql } from './project-db.ts';
import { attributeSql, gapValues } from './reads/gaps.ts';

/** It has each pair, and no other value of that name. */
function isOwnSession(whole: ProjectDb, only: readonly Attribute[], id: Sql): Condition {
  const tags = sql`select from ${whole.rowsOf('session_tags')} where session_tags."sessionId" = ${id}`;
  return allOf(
    only.map(
      (pair) => sql`exists (${tags} and tag = ${attributeTag(pair)})
        and not exists (${tags} and starts_with(tag, ${attributeTagPrefix(pair.name)}) and tag <> ${attributeTag(pair)})`,
    ),
  );
}

function overlayFor(whole: ProjectDb, only: readonly Attribute[]): Overlay {
  const where = (condition: Sql) => (rows: Sql) => sql`select * from ${rows} as seen where ${condition}`;
  const carriesPairs = sql`exists (
    select from ${whole.rowsOf('attribute_sets')} where id = seen."attributeSet" and attributes @> ${jsonOfPairs(only)})`;
  const inOwnSession = isOwnSession(whole, only, sql`seen."sessionId"`);
  // A request in a session that is not the token's still counts, but tells nothing of that session.
  const hiding = (column: string, standIn: Sql): Sql =>
    sql`case when ${inOwnSession} then ${sql.id(column)} else ${standIn} end`;
  const withoutSession = columnsWith('attempt_requests', {
    sessionId: hiding('sessionId', sql`''`),
    runId: hiding('runId', sql`''`),
    turnId: hiding('turnId', sql`md5(json_build_array("bundleId", "sessionId", "turnId")::text)`),
  });
  const [first, second] = only;
  const ofPair = where(first && !second ? sql`name = ${first.name} and value = ${first.value}` : sql`false`);
  const gaps = (rows: Sql): Sql =>
    sql`select * from ${rows} as gaps where ${allOf(
      only.map(({ name, value }) => sql`${value} = any(${gapValues(whole, attributeSql(name))})`),
    )}`;

  return {
    otherwise: where(sql`false`),
    attribute_sets: where(
      allOf(only.map(({ name, value }) => sql`coalesce(attributes ->> ${name}::text, ${value}) = ${value}`)),
    ),
    receipts: where(carriesPairs),
    receipt_requests: where(carriesPairs),
    receipt_requests_deltas: where(carriesPairs),
    receipt_requests_rollups: ofPair,
    attempt_requests: (rows) => sql`select ${withoutSession} from ${rows} as seen where ${carriesPairs}`,
    attempt_requests_deltas: where(carriesPairs),
    attempt_requests_rollups: ofPair,
    gaps,
    sessions: where(isOwnSession(whole, only, sql`seen.id`)),
    session_tags: where(inOwnSession),
    turns: where(inOwnSession),
    tool_calls: where(inOwnSession),
  };
}

/** With no pairs, it is `whole` itself. */
export const confine = (whole: ProjectDb, only: readonly Attribute[]): ProjectDb =>
  only.length === 0 ? whole : whole.confinedBy(overlayFor(whole, only), only);
