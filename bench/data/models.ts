export interface Model {
  provider: string;
  id: string;
  /** Cents per million input and output tokens. */
  cents?: [number, number];
}

export const LISTED_MODELS: Model[] = [
  { provider: 'openai', id: 'gpt-4o', cents: [250, 1000] },
  { provider: 'openai', id: 'gpt-4o-mini', cents: [15, 60] },
  { provider: 'openai', id: 'gpt-4.1', cents: [200, 800] },
  { provider: 'anthropic', id: 'claude-sonnet-4-5', cents: [300, 1500] },
];

export const MODELS: Model[] = [...LISTED_MODELS, { provider: 'local', id: 'coder' }];

/** In picodollars. */
export const costOf = ({ cents }: Model, input: number, output: number): bigint | null =>
  cents ? BigInt(input * cents[0] + output * cents[1]) * 10_000n : null;

export interface Sum {
  requests: number;
  cost: bigint | null;
}

/** The right answers of a report, kept as the data is made. */
export class Sums extends Map<string, Sum> {
  add(key: string, cost: bigint | null): void {
    const sum = this.get(key) ?? { requests: 0, cost: null };
    this.set(key, { requests: sum.requests + 1, cost: cost === null ? sum.cost : (sum.cost ?? 0n) + cost });
  }
}
