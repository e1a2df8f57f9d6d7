// A coding agent may tell of one session three times. These are the terms in which the tellings are compared.
import { AGENT_SCOPES, markOfEvent } from '../model/agent-logs.ts';
import { digestOfParts } from '../model/digest.ts';
import type { Instant } from '../model/instant.ts';
import { isReading } from '../model/readings.ts';
import type { Attempt, RuntimeEvent, Telling } from '../model/records.ts';
import type { Span } from '../model/span.ts';
import { isLookalike } from './lookalikes.ts';
import type { Told } from './told.ts';

/** The one that says most of a turn comes first. */
export const OUTPUTS = ['transcript', 'logs', 'traces'] as const;
export type Output = (typeof OUTPUTS)[number];

export function outputOfLedger(events: readonly RuntimeEvent[], attempts: readonly Attempt[]): Output | undefined {
  if (attempts[0]) return attempts[0].details.toldBy;
  if (!events[0]) return undefined;
  if (isReading(events[0])) return 'transcript';
  return markOfEvent(events[0]) && 'logs';
}

const SCOPES = Object.values(AGENT_SCOPES);

export function outputOfSpans(spans: readonly Span[]): Output | undefined {
  const scopes = new Set(spans.map(({ facts }) => facts.scope ?? ''));
  return [...scopes].some((scope) => SCOPES.some((agents) => agents.test(scope))) ? 'traces' : undefined;
}

/** How much a telling knows of its request's cost. The highest holds it. */
export const RANK = { priced: 1, knowsCacheLifetime: 2, finished: 4, countedElsewhere: 8 };

function rankOf({ usageBasis, cost, details }: Attempt): number {
  if (details.copy) return RANK.countedElsewhere;
  const ofPrice = cost === null ? 0 : RANK.priced + (details.usage?.eitherLifetime ? 0 : RANK.knowsCacheLifetime);
  return ofPrice + (usageBasis === 'REPORTED' ? RANK.finished : 0);
}

/** As Gemini CLI's spans are by default. It can be paired with no request, and is a copy where its turn is. */
export const saysNothing = ({ status, usageBasis }: Attempt): boolean =>
  status === 'COMPLETED' && usageBasis === 'MISSING';

/** No output has a request id in every version, and a transcript may lack the output count. All have the input. */
export function requestKeyOf(attempt: Attempt): string {
  const { sessionId, modelId, inputTokens, outputTokens, details } = attempt;
  if (saysNothing(attempt)) return digestOfParts([sessionId, attempt.attemptId]);
  // Gemini's spans leave out the input that its own tools added, and the thinking.
  const isByOutput = outputTokens !== null && modelId.includes('gemini');
  const count = isByOutput ? `out ${outputTokens - (details.reasoningTokens ?? 0)}` : `in ${inputTokens}`;
  return digestOfParts([sessionId, count]);
}

const NONE = '-';
const ID_END = 12;
const endOf = (id: string | undefined): string => id?.slice(-ID_END).replaceAll(' ', '_') || NONE;

export function requestTelling(attempt: Attempt, output: Output): Telling {
  const { providerRequestId, telling } = attempt.details;
  const response = telling && subjectOf(telling) === 'response' ? telling.request : NONE;
  const ids = `${endOf(providerRequestId)} ${endOf(attempt.attemptId)} ${response}`;
  const teller = `request ${OUTPUTS.indexOf(output)} ${rankOf(attempt)} ${attempt.outputTokens ?? NONE} ${ids}`;
  return { request: requestKeyOf(attempt), teller, receivedAt: attempt.completedAt };
}

/** One that is stored as a copy stays as it is, since nothing makes it count. */
export function withTelling(attempt: Attempt, output: Output): Attempt {
  if (attempt.details.copy) return attempt;
  const details = Object.assign({}, attempt.details, { telling: requestTelling(attempt, output) });
  return Object.assign({}, attempt, { details });
}

export interface RequestTerms {
  /** A position in `OUTPUTS`. */
  output: number;
  rank: number;
  outputTokens: number | undefined;
  requestId: string | undefined;
}

const wordsOf = ({ teller }: Pick<Told, 'teller'>): (string | undefined)[] =>
  teller.split(' ').map((word) => (word === NONE ? undefined : word));

export function requestTermsOf(telling: Told): RequestTerms {
  const [, output, rank, tokens, requestId] = wordsOf(telling);
  const outputTokens = tokens === undefined ? undefined : Number(tokens);
  return { output: Number(output), rank: Number(rank), outputTokens, requestId };
}

export function subjectOf({ teller }: Pick<Told, 'teller'>): 'request' | 'turn' | 'lookalike' | 'response' {
  if (teller.startsWith('request ')) return 'request';
  if (isLookalike({ teller })) return 'lookalike';
  return teller.startsWith('turn ') ? 'turn' : 'response';
}

export const isCountedElsewhere = ({ teller }: Told): boolean =>
  teller.startsWith(`request 0 ${RANK.countedElsewhere} `);

/** For an agent's span: the `told` that a gateway's span of the same response has. */
export const responseOf = (telling: Pick<Told, 'teller'>): string | undefined =>
  telling.teller.startsWith('request 2 ') ? wordsOf(telling)[6] : undefined;

export function turnTelling(sessionId: string, output: Output, startedAt: Instant, endedAt: Instant): Telling {
  const teller = `turn ${OUTPUTS.indexOf(output)} ${endedAt}`;
  return { request: digestOfParts([sessionId, 'turns']), teller, receivedAt: startedAt };
}

export function turnTermsOf(telling: Told): { output: number; startedAt: Instant; endedAt: Instant } {
  const [, output, endedAt] = wordsOf(telling);
  return { output: Number(output), startedAt: telling.receivedAt, endedAt: BigInt(endedAt ?? 0) };
}
