import type { Client } from './client.ts';
import {
  AllSessionsDocument,
  CauseCostsDocument,
  FailureCausesDocument,
  ReportDocument,
  SessionDocument,
  TaskDocument,
  TurnsDocument,
} from './documents.generated.ts';

export const sessionOf = async (client: Client, id: string) => (await client.query(SessionDocument, { id })).session;
export const turnOf = async (client: Client, sessionId: string) => (await sessionOf(client, sessionId)).turns.nodes[0];
export const stepsOf = async (client: Client, sessionId: string) => (await turnOf(client, sessionId)).steps.nodes;
export const taskOf = async (client: Client, taskId: string, rest = {}) =>
  (await client.query(TaskDocument, { taskId, ...rest })).taskTransaction;
export const reportOf = async (client: Client, meter, rest = {}) =>
  (await client.query(ReportDocument, { meter, ...rest })).usageReport;
export const having = (name, value) => ({ filter: { attributes: [{ name, value }] } });

/** What a small store says to every kind of query, for comparing two stores or two moments. */
export async function everyAnswer(client: Client) {
  await client.catchUp();
  const groupBy = [{ dimension: 'DAY' }, { dimension: 'MODEL' }, { dimension: 'ATTRIBUTE', attributeName: 'task_id' }];
  return {
    sessions: await client.query(AllSessionsDocument),
    turns: await client.query(TurnsDocument, { orderBy: 'COST' }),
    causes: [await client.query(FailureCausesDocument), await client.query(CauseCostsDocument)],
    attempts: await reportOf(client, 'ATTEMPTS', { groupBy }),
    receipts: await reportOf(client, 'RECEIPTS', { groupBy }),
  };
}
