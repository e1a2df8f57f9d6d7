import type { JsonObject } from '../../model/fields.ts';
import { DAY, DAYS_AGO, HOUR, MINUTE, releaseOf } from './calendar.ts';
import { Dice } from './dice.ts';
import { type Cache, HAIKU, type Model, SONNET } from './models.ts';
import { TurnScript } from './script.ts';
import { agent, chat, type DemoSpan, labels, type SpanAttributes, tool, traceExport } from './spans.ts';

const CUSTOMERS = ['acme', 'acme', 'acme', 'globex', 'globex', 'initech', 'umbrella'];

interface Job {
  number: number;
  daysAgo: number;
  start: number;
  attributes: Record<string, string>;
  dice: Dice;
}

/** A support agent's trace. It hands refunds to a sub-agent, and its order lookup has lately got slow. */
function ticket({ number, daysAgo, start, attributes, dice }: Job): JsonObject[] {
  const root = { ...agent('support'), ...labels(attributes), 'gen_ai.conversation.id': `ticket-${number}` };
  const spans: DemoSpan[] = [];
  let clock = 0;
  const step = (parent: number, usualMs: number, said: SpanAttributes): void => {
    const from = clock + 10;
    clock = from + dice.duration(usualMs);
    spans.push({ id: spans.length + 3, parent, ms: [from, clock], attributes: said });
  };
  const end = (failure = {}): JsonObject[] => {
    spans.push({ id: 1, ms: [0, clock + 20], attributes: { ...root, task_id: `ticket_${number}`, ...failure } });
    return [traceExport('support-bot', dice.traceId(), start, spans)];
  };

  const slow = daysAgo <= DAYS_AGO.lookupGotSlow;
  const timeout = dice.oneIn(slow ? 5 : 50) ? { 'error.type': 'TimeoutError' } : undefined;
  step(1, 700, chat('gpt-4o-mini', dice.between(1500, 4000), dice.between(40, 120), 0));
  step(1, timeout ? 5000 : slow ? 1900 : 450, { ...tool('lookup_order'), ...timeout });
  if (timeout && !dice.oneIn(3)) return end(timeout);
  if (dice.oneIn(4)) {
    const from = clock + 5;
    step(2, 1700, chat('gpt-4o', dice.between(9000, 16_000), dice.between(150, 400), 0));
    step(2, 900, { ...tool('issue_refund'), ...(dice.oneIn(12) && { 'error.type': 'PaymentDeclined' }) });
    spans.push({ id: 2, parent: 1, ms: [from, clock + 5], attributes: agent('refunds') });
  } else step(1, 300, tool('search_faq'));
  step(1, 2100, chat('gpt-4o', dice.between(8000, 22_000), dice.between(200, 700), 4096));
  return end();
}

/** A coding agent's ledger. Some of its sessions start a reviewer, which has a session of its own. */
function pullRequest({ number, daysAgo, start, attributes, dice }: Job): JsonObject[] {
  const id = `pull-request-${number}`;
  const tags = { ...attributes, task_id: `pr_${number}` };
  const outage = daysAgo === DAYS_AGO.providerOutage;
  const sentBefore = new Map<Model, number>();
  const ask = (turn: TurnScript, model: Model): TurnScript => {
    const read = sentBefore.get(model) ?? 0;
    const written = read ? dice.between(2000, 7000) : dice.between(18_000, 34_000);
    sentBefore.set(model, read + written);
    const cache: Cache = daysAgo <= DAYS_AGO.cacheTurnedOn ? { read, written } : { read: 0, written: 0 };
    const refusals = outage ? [529] : dice.oneIn(25) ? [429] : [];
    const firstTokenMs = dice.duration(outage ? 4000 : cache.read ? 350 : 1100);
    return turn.call(model, read + written, dice.between(200, 900), { cache, refusals, firstTokenMs });
  };

  const turn = new TurnScript(id, 1, start, tags);
  ask(turn, SONNET).tool(dice.pick(['Grep', 'Read']), dice.duration(250));
  if (outage && number % 2 === 0) {
    turn.call(SONNET, 0, 0, { refusals: [529, 529, 529], succeeds: false });
    return turn.error('provider_error', 'The provider is overloaded.').end('failed');
  }
  ask(turn, SONNET).tool('Edit', dice.duration(220));
  const testsFail = dice.oneIn(5);
  ask(turn, SONNET).tool('RunTests', dice.duration(5200), testsFail);
  if (testsFail && dice.oneIn(2)) return turn.error('tool_error', 'The tests still fail.').end('failed');
  if (number % 2 === 1) return ask(turn, SONNET).end('completed');

  const review = new TurnScript(`${id}-review`, 1, turn.dispatch('Review').now + 10, tags);
  ask(review.event({ parentSessionId: id }), HAIKU).tool('Read', dice.duration(250));
  const reviewed = ask(review, HAIKU).end('completed');
  return [...ask(turn.result('Review', review.now - turn.now + 10), SONNET).end('completed'), ...reviewed];
}

/** Ten weeks up to yesterday. Each day's sessions follow from how long ago it is, so the sums are the same on any date. */
export function demoHistory(now: number): JsonObject[] {
  const records: JsonObject[] = [];
  const dice = new Dice('history');
  const tickets = { write: ticket, number: 4000 };
  const pullRequests = { write: pullRequest, number: 1100 };
  for (let daysAgo = DAYS_AGO.firstSession; daysAgo > 0; daysAgo--) {
    const morning = now - (now % DAY) - daysAgo * DAY + 8 * HOUR;
    const growth = Math.floor((DAYS_AGO.firstSession - daysAgo) / 16);
    const counts = new Map([
      [tickets, dice.between(2, 4) + growth],
      [pullRequests, dice.between(daysAgo > 40 ? 1 : 2, daysAgo > 40 ? 2 : 3)],
    ]);
    for (const [kind, count] of counts)
      for (let at = 0; at < count; at++) {
        const start = morning + Math.floor(((at + dice.between(0, 90) / 100) * 600) / count) * MINUTE;
        const attributes = { customer: dice.pick(CUSTOMERS), service_version: releaseOf(daysAgo) };
        records.push(...kind.write({ number: ++kind.number, daysAgo, start, attributes, dice }));
      }
  }
  return records;
}
