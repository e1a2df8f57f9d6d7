import { overlayAttributes } from '../../model/attributes.ts';
import { toMillis } from '../../model/instant.ts';
import { parseMoney } from '../../model/money.ts';
import type { Attempt, UsageBasis } from '../../model/records.ts';
import type { SpanFacts } from '../../model/span.ts';
import type { Price } from '../../model/usage.ts';
import type { SpanRequest } from './request.ts';
import { tellingOf } from './tellings.ts';
import type { Trace } from './trace.ts';
import type { TraceTurn } from './turns.ts';

const UNKNOWN = 'unknown';

function usageBasisOf({ usage, embedding }: SpanFacts): UsageBasis {
  if (!usage) return 'MISSING';
  return usage.input !== undefined && (usage.output !== undefined || embedding) && !usage.incomplete
    ? 'REPORTED'
    : 'PARTIAL';
}

export function traceAttempts(trace: Trace, priceOf: (request: SpanRequest) => Price): Attempt[] {
  const { calls, turnOf, runOf, attributesOf } = trace;
  const stepsSoFar = new Map<TraceTurn, number>();
  return calls.flatMap((requests) => {
    const [first] = requests;
    const turn = turnOf(first.place) as TraceTurn;
    const step = stepsSoFar.get(turn) ?? 0;
    stepsSoFar.set(turn, step + 1);

    return requests.map((request, ordinal): Attempt => {
      const { node, place, facts } = request;
      const { spanId, startedAt, endedAt } = node.span;
      const { sessionId, runId, turnId } = turnOf(place) as TraceTurn;
      const price = priceOf(request);
      const attributes = [...request.others, place].reduce(
        (all, other) => overlayAttributes(attributesOf(other), all),
        attributesOf(node),
      );
      return {
        sessionId,
        runId,
        turnId,
        attemptId: spanId,
        logicalCallId: first.node.span.spanId,
        ordinal,
        callKind: 'main',
        providerId: facts.provider ?? UNKNOWN,
        modelId: facts.model ?? UNKNOWN,
        startedAt,
        completedAt: endedAt,
        status: facts.failed ? 'FAILED' : 'COMPLETED',
        usageBasis: usageBasisOf(facts),
        inputTokens: facts.usage?.input ?? null,
        outputTokens: facts.usage?.output ?? null,
        cacheReadInputTokens: facts.usage?.cacheRead ?? null,
        cacheWriteInputTokens: facts.usage?.cacheWrite ?? null,
        cost: price.cost === undefined ? null : parseMoney(price.cost),
        attributes,
        details: {
          step,
          latencyMs: toMillis(endedAt - startedAt),
          reasoningTokens: facts.usage?.reasoning,
          timeToFirstTokenMs: facts.firstTokenMs,
          finishReason: facts.finishReason,
          errorClass: facts.errorClass,
          errorMessage: facts.errorMessage,
          httpStatus: facts.httpStatus,
          cutOff: facts.cutOff,
          rates: price.rates,
          usage: price.usage,
          requestedModelId: facts.requestedModel,
          agentRunId: runOf(place)?.span.spanId,
          telling: tellingOf(request, sessionId === runId, attributes),
        },
      };
    });
  });
}
