import type pg from 'pg';

/** Marks a statement on so few rows that parsing and planning it take longer than running it. */
export const WORTH_PREPARING = '/* prepare */';

// A plan made while a table was tiny scans it whole, and PostgreSQL keeps that plan until the next analyze.
const PLAN_LIFE_MS = 1000;

const names = new Map<string, string>();
const plannedAt = new WeakMap<pg.PoolClient, number>();

export async function runStatement(client: pg.PoolClient, text: string, values: unknown[]): Promise<pg.QueryResult> {
  if (!text.includes(WORTH_PREPARING)) {
    const result = await client.query(text, values);
    // Several statements sent as one text give a result each. The last is the answer.
    return Array.isArray(result) ? result.at(-1) : result;
  }
  const now = performance.now();
  if (now - (plannedAt.get(client) ?? Number.NEGATIVE_INFINITY) > PLAN_LIFE_MS) {
    await client.query('discard plans');
    plannedAt.set(client, now);
  }
  const name = names.get(text) ?? `statement_${names.size}`;
  names.set(text, name);
  return client.query({ name, text, values });
}
