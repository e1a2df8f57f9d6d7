import type { Reply, Script } from './provider/server.ts';

export type Scenario = { script: Script; streams?: boolean; dies?: boolean };

// Inputs are above 1,024 tokens, where a provider may have used its cache.
const callTool = (name: string): Reply => ({ tokens: { input: 1200, output: 40 }, toolCalls: [{ name }] });
const lookUp = callTool('lookup');
const conclude: Reply = { tokens: { input: 1500, output: 90 } };

const writeThenRead = (write: 'cacheWrite' | 'hourCacheWrite'): Script => ({
  lead: [
    { ...lookUp, tokens: { input: 30, [write]: 20_000, output: 40 } },
    // The cache is smaller than the rest here, so the counts alone cannot show whether the input includes it.
    { tokens: { input: 26_000, cacheRead: 20_000, output: 90 } },
  ],
});

const think: Script = {
  lead: [
    { ...lookUp, tokens: { input: 1200, output: 40, thinking: 3000 } },
    // Likewise for thinking and output.
    { tokens: { input: 1500, output: 900, thinking: 200 } },
  ],
};

const die: Script = { lead: [lookUp, { httpStatus: 400 }] };

const delegate: Script = {
  lead: [{ ...lookUp, toolCalls: ['researcher', 'writer'].map((agent) => ({ name: 'delegate', agent })) }, conclude],
  // Their first requests are twins: the same model, time and counts.
  researcher: [lookUp, { tokens: { input: 2100, output: 300 } }],
  writer: [lookUp, { tokens: { input: 1700, output: 700 } }],
};

export const SCENARIOS = {
  plain: { script: { lead: [lookUp, conclude] } },
  streaming: { script: { lead: [lookUp, conclude] }, streams: true },
  cache: { script: writeThenRead('cacheWrite') },
  'streaming-cache': { script: writeThenRead('cacheWrite'), streams: true },
  'hour-cache': { script: writeThenRead('hourCacheWrite') },
  'streaming-hour-cache': { script: writeThenRead('hourCacheWrite'), streams: true },
  thinking: { script: think },
  'streaming-thinking': { script: think, streams: true },
  'rate-limit': { script: { lead: [{ httpStatus: 429 }, conclude] } },
  'failing-tool': { script: { lead: [callTool('broken'), conclude] } },
  dies: { script: die, dies: true },
  'streaming-dies': { script: die, streams: true, dies: true },
  'sub-agents': { script: delegate },
  'streaming-sub-agents': { script: delegate, streams: true },
  'long-turn': { script: { lead: [lookUp, { ...conclude, held: true }] } },
} satisfies Record<string, Scenario>;

export type ScenarioName = keyof typeof SCENARIOS;
