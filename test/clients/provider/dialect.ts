import type { Tokens } from './bill.ts';

export type Answer = {
  id: string;
  text: string;
  toolCalls: { id: string; name: string; input: object }[];
  tokens: Tokens;
};

/** One provider's wire format. */
export type Dialect = {
  path: RegExp;
  /** The model whose rates apply. */
  model: string;
  whole(answer: Answer): object;
  /** Server-sent events, each without its closing blank line. */
  events(answer: Answer, request: { stream_options?: { include_usage?: boolean } }): string[];
  error(httpStatus: number, message: string): object;
};

export const dataEvent = (data: object) => `data: ${JSON.stringify(data)}`;
