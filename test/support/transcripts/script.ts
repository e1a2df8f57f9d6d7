// What both generators share: chance, a clock, text, and the tally.
import { createHash } from 'node:crypto';

export const MARKER = 'PAYLOAD-MARKER';

export type Line = ReturnType<typeof JSON.parse>;

export interface TranscriptFile {
  /** Under a home folder. */
  path: string;
  lines: Line[];
}

/** Named as the API's `Totals` are. Input includes the cache. */
export const emptyTruth = () => ({
  turns: 0,
  failedTurns: 0,
  attempts: 0,
  retries: 0,
  inputTokens: 0,
  outputTokens: 0,
  cacheReadInputTokens: 0,
  cacheWriteInputTokens: 0,
  toolCalls: 0,
  failedToolCalls: 0,
});

export type Truth = ReturnType<typeof emptyTruth>;

export interface GeneratedSession {
  sessionId: string;
  /** The session's own comes first. */
  files: TranscriptFile[];
  truth: Truth;
}

export interface SessionOptions {
  /** Decides the ids and all that happens. */
  seed?: number;
  turns?: number;
  /** The length of each prompt, reply and tool output. */
  textBytes?: number;
  startAt?: string;
  /** Only prompts, finished requests and tools, so that the cost is exact. */
  plain?: boolean;
}

const FILLER = ' const line = "of some file\'s text";\n';

export class Script {
  readonly truth = emptyTruth();
  readonly text: string;
  readonly #plain: boolean;
  #state: number;
  #ids = 0;
  readonly #name: string;
  now: number;

  constructor(
    tool: string,
    { seed = 1, textBytes = 0, startAt = '2026-05-04T09:00:00Z', plain = false }: SessionOptions,
  ) {
    this.#name = `${tool} ${seed}`;
    this.#state = Number.parseInt(this.hex(8), 16);
    this.#plain = plain;
    this.text = MARKER.padEnd(textBytes, FILLER);
    this.now = Date.parse(startAt);
  }

  /** Both ends are included. */
  between(least: number, most: number): number {
    this.#state = (Math.imul(this.#state, 1_664_525) + 1_013_904_223) >>> 0;
    return least + Math.floor((this.#state / 2 ** 32) * (most - least + 1));
  }

  oneIn = (times: number): boolean => this.between(1, times) === 1;

  /** For what a plain session never has. */
  mishap = (times: number): boolean => !this.#plain && this.oneIn(times);

  hex(digits: number): string {
    return createHash('sha256')
      .update(`${this.#name} ${this.#ids++}`)
      .digest('hex')
      .slice(0, digits);
  }

  uuid(digits = this.hex(32)): string {
    return digits.replace(/(.{8})(.{4})(.{4})(.{4})/, '$1-$2-$3-$4-');
  }

  /** Moves the clock on, and gives the time. */
  tick(most = 2000): string {
    this.now += this.between(1, most);
    return new Date(this.now).toISOString();
  }

  count(input: number, output: number, cacheRead: number, cacheWrite: number): void {
    this.truth.attempts++;
    this.truth.inputTokens += input;
    this.truth.outputTokens += output;
    this.truth.cacheReadInputTokens += cacheRead;
    this.truth.cacheWriteInputTokens += cacheWrite;
  }
}
