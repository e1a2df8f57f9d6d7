/** Each token is in one count only, whatever a provider's own format does. */
export type Tokens = Record<'input' | 'cacheRead' | 'cacheWrite' | 'hourCacheWrite' | 'output' | 'thinking', number>;
export type BilledRequest = { agent: string; httpStatus: number; tokens: Tokens; picoUsd: bigint };

const NO_TOKENS: Tokens = { input: 0, cacheRead: 0, cacheWrite: 0, hourCacheWrite: 0, output: 0, thinking: 0 };
const KINDS = Object.keys(NO_TOKENS) as (keyof Tokens)[];

/** List prices in picodollars per token, which is millionths of a dollar per million tokens. */
const RATES: Record<string, Partial<Record<keyof Tokens, bigint>>> = {
  'gpt-4o': { input: 2_500_000n, cacheRead: 1_250_000n, output: 10_000_000n },
  'gpt-6-sol': { input: 2_000_000n, cacheRead: 200_000n, cacheWrite: 2_500_000n, output: 10_000_000n },
  'claude-sonnet-4-5': {
    input: 3_000_000n,
    cacheRead: 300_000n,
    cacheWrite: 3_750_000n,
    hourCacheWrite: 6_000_000n,
    output: 15_000_000n,
    thinking: 15_000_000n,
  },
  'gemini-2.5-flash': { input: 300_000n, cacheRead: 30_000n, output: 2_500_000n, thinking: 2_500_000n },
};

export function charge(model: string, scripted: Partial<Tokens> = {}) {
  const rates = RATES[model];
  const tokens = { ...NO_TOKENS, ...scripted };
  // Google and OpenAI's older models fill their caches unasked, at the price of plain input.
  if (!rates.cacheWrite) Object.assign(tokens, { input: tokens.input + tokens.cacheWrite, cacheWrite: 0 });
  const picoUsd = KINDS.reduce((sum, kind) => (tokens[kind] ? sum + BigInt(tokens[kind]) * rates[kind] : sum), 0n);
  return { tokens, picoUsd };
}

/** The sum, with tokens counted as turnledger does: input includes the cache, and output includes thinking. */
export function billOf(requests: BilledRequest[]) {
  const count = (...kinds: (keyof Tokens)[]) =>
    requests.flatMap(({ tokens }) => kinds.map((kind) => tokens[kind])).reduce((sum, each) => sum + each, 0);
  return {
    requests,
    picoUsd: requests.reduce((sum, request) => sum + request.picoUsd, 0n),
    inputTokens: count('input', 'cacheRead', 'cacheWrite', 'hourCacheWrite'),
    outputTokens: count('output', 'thinking'),
  };
}

export type Bill = ReturnType<typeof billOf>;
