import type { JsonObject } from '../../model/fields.ts';
import { MINUTE } from './calendar.ts';
import { agent, chat, tool, traceExport, usage } from './spans.ts';

/** The agent span repeats its calls' usage, as frameworks do. */
function supportChat(start: number): JsonObject {
  const root = { ...agent('support'), 'gen_ai.conversation.id': 'support-chat', task_id: 'ticket_4417' };
  return traceExport('support-bot', '5b8aa5a2d2c872e8321cf37308d69df2', start, [
    { id: 1, ms: [0, 5200], attributes: { ...root, ...usage(4300, 290) } },
    { id: 2, parent: 1, ms: [10, 1400], attributes: chat('gpt-4o', 1800, 90) },
    { id: 3, parent: 1, ms: [1420, 2900], attributes: tool('lookup_order') },
    { id: 4, parent: 1, ms: [1430, 2100], attributes: tool('search_faq') },
    { id: 5, parent: 1, ms: [2920, 5180], attributes: chat('gpt-4o', 2500, 200, 1792) },
  ]);
}

/** A lead whose tools start two sub-agents at once. One of them gets past a tool that fails. */
function marketResearch(start: number): JsonObject {
  const root = { ...agent('lead'), 'gen_ai.conversation.id': 'market-research', task_id: 'report_52' };
  return traceExport('research-team', '9c41e07b6f2d4a58b3e1d7c0a5f86e24', start, [
    { id: 1, ms: [0, 14_000], attributes: root },
    { id: 2, parent: 1, ms: [10, 1800], attributes: chat('gpt-4o', 2400, 160, 0) },
    { id: 3, parent: 1, ms: [1820, 10_400], attributes: tool('ask_researcher') },
    { id: 4, parent: 3, ms: [1830, 10_390], attributes: agent('researcher') },
    { id: 5, parent: 4, ms: [1840, 2900], attributes: chat('gpt-4o-mini', 1200, 80, 0) },
    { id: 6, parent: 4, ms: [2920, 5920], attributes: { ...tool('fetch_page'), 'error.type': 'TimeoutError' } },
    { id: 7, parent: 4, ms: [5940, 7300], attributes: tool('web_search') },
    { id: 8, parent: 4, ms: [7320, 10_380], attributes: chat('gpt-4o-mini', 9000, 600, 0) },
    { id: 9, parent: 1, ms: [1825, 7600], attributes: tool('ask_analyst') },
    { id: 10, parent: 9, ms: [1835, 7590], attributes: agent('analyst') },
    { id: 11, parent: 10, ms: [1845, 3300], attributes: chat('gpt-4o', 1600, 120, 0) },
    { id: 12, parent: 10, ms: [3320, 4700], attributes: tool('run_sql') },
    { id: 13, parent: 10, ms: [4720, 7580], attributes: chat('gpt-4o', 3200, 400, 0) },
    { id: 14, parent: 1, ms: [10_420, 13_980], attributes: chat('gpt-4o', 4400, 700, 2048) },
  ]);
}

/** OTLP exports in the GenAI conventions. */
export const demoTraces = (now: number): JsonObject[] => [
  supportChat(now - 45 * MINUTE),
  marketResearch(now - 30 * MINUTE),
];
