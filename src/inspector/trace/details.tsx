import type { ComponentChildren, VNode } from 'preact';
import type { AttemptFactsFragment, RateFactsFragment, StepFactsFragment } from '../documents.generated.js';
import { count, duration, money, words } from '../format.js';
import { Cost, Facts, Status, Time, Tokens, Unknown } from '../parts/values.js';

type FactList = Record<string, ComponentChildren>;

const ifSent = <Value,>(value: Value | null | undefined, show: (value: Value) => string): string | null =>
  value === null || value === undefined ? null : show(value);

type Metered = Pick<
  AttemptFactsFragment,
  | 'providerId'
  | 'modelId'
  | 'inputTokens'
  | 'outputTokens'
  | 'cacheReadInputTokens'
  | 'cacheWriteInputTokens'
  | 'costUsd'
> & { rates: RateFactsFragment | null };

/** What attempts and receipts have in common. */
export function meteredFacts(request: Metered): FactList {
  const rate = (usd: string | null | undefined): string | null => ifSent(usd, (known) => `${money(known)} per million`);
  const { rates } = request;
  return {
    Model: request.modelId,
    Provider: request.providerId,
    Cost: <Cost usd={request.costUsd} />,
    'Input tokens': <Tokens value={request.inputTokens} />,
    'Output tokens': <Tokens value={request.outputTokens} />,
    'Read from cache': ifSent(request.cacheReadInputTokens, count),
    'Written to cache': ifSent(request.cacheWriteInputTokens, count),
    'Input rate': rate(rates?.inputUsdPerMillion) ?? <Unknown />,
    'Output rate': rate(rates?.outputUsdPerMillion) ?? <Unknown />,
    'Cache read rate': rate(rates?.cacheReadUsdPerMillion),
    'Cache write rate': rate(rates?.cacheWriteUsdPerMillion),
    'Rates from': rates?.source,
  };
}

const attemptFacts = (attempt: AttemptFactsFragment): FactList => ({
  Status: <Status status={attempt.status} />,
  Started: <Time at={attempt.startedAt} />,
  Duration: duration(attempt.latencyMs),
  'First token after': ifSent(attempt.timeToFirstTokenMs, duration),
  'Error class': attempt.errorClass,
  'HTTP status': attempt.httpStatus,
  "Provider's code": attempt.providerCode,
  Retryable: ifSent(attempt.retryable, (retryable) => (retryable ? 'yes' : 'no')),
  ...meteredFacts(attempt),
  'Reasoning tokens': ifSent(attempt.reasoningTokens, count),
  'Context window': ifSent(attempt.contextWindow, count),
  Usage: words(attempt.usageBasis),
  'Finish reason': attempt.finishReason,
  "Provider's request id": attempt.providerRequestId,
  'Attempt id': attempt.attemptId,
  Message: attempt.errorMessage,
});

function factsOfKind(step: StepFactsFragment): FactList {
  switch (step.__typename) {
    case 'LogicalCall':
      return {
        ...(step.attempts[0] && step.attempts.length === 1
          ? attemptFacts(step.attempts[0])
          : { Model: step.modelId, Attempts: step.attempts.length }),
        'Call kind': step.callKind,
        'Loop step': step.stepIndex,
        Connection: step.connectionSlug,
        'Compaction route': step.historyCompactRoute,
      };
    case 'ToolStep':
      return {
        Tool: step.toolName,
        'Error class': step.errorClass,
        Recovery: ifSent(step.recovered, ({ disposition, reasonCode }) => `${disposition} (${reasonCode})`),
        'Declared recovery policy': step.recoveryPolicy,
        'Tool call id': step.toolCallId,
        'Operation id': step.operationId,
        Message: step.errorMessage,
      };
    case 'PermissionStep':
      return { Tool: step.requestedTool, Decision: step.decision };
    case 'CompactionStep':
      return { Checkpoint: step.checkpointId };
    case 'ErrorStep':
      return { Code: step.code, Message: step.message };
  }
}

export function StepDetails({ step, attempt }: { step: StepFactsFragment; attempt?: AttemptFactsFragment }): VNode {
  if (attempt) return <Facts of={attemptFacts(attempt)} />;
  const { Message, ...facts } = factsOfKind(step);
  return (
    <Facts
      of={{
        Status: <Status status={step.status} />,
        Started: <Time at={step.startedAt} />,
        Duration: step.durationMs === null ? 'no result yet' : duration(step.durationMs),
        ...facts,
        'Step id': step.stepId,
        Message,
      }}
    />
  );
}
