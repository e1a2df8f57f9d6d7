import type { ComponentChildren, VNode } from 'preact';
import { type Cost, requests } from '../../display/cost.ts';
import { countFigure } from '../../display/counts.ts';
import { UNKNOWN } from '../../display/figure.ts';
import { COPY_NOTE } from '../../display/step-rows.ts';
import { count, dollars, duration, words } from '../../display/units.ts';
import type {
  AttemptFactsFragment,
  RateFactsFragment,
  RunFactsFragment,
  StepFactsFragment,
} from '../documents.generated.ts';
import { CostWithNote, FigureText } from '../parts/figures.tsx';
import { Facts, Status, Time } from '../parts/values.tsx';
import type { Row } from './rows.ts';

type FactList = Record<string, ComponentChildren>;

const ifSent = <Value,>(value: Value | null | undefined, show: (value: Value) => string): string | null =>
  value === null || value === undefined ? null : show(value);

type Metered = Pick<
  AttemptFactsFragment,
  'providerId' | 'modelId' | 'inputTokens' | 'outputTokens' | 'cacheReadInputTokens' | 'cacheWriteInputTokens' | 'cost'
> & { rates: RateFactsFragment | null };

/** What attempts and receipts have in common. */
export function meteredFacts(request: Metered): FactList {
  const rate = (usd: string | null | undefined): string | null =>
    ifSent(usd, (known) => `${dollars(known)} per million`);
  const { rates } = request;
  return {
    Model: request.modelId,
    Provider: request.providerId,
    Cost: <CostWithNote cost={request.cost} summed={requests(1)} />,
    'Input tokens': <FigureText of={countFigure(request.inputTokens)} />,
    'Output tokens': <FigureText of={countFigure(request.outputTokens)} />,
    'Read from cache': ifSent(request.cacheReadInputTokens, count),
    'Written to cache': ifSent(request.cacheWriteInputTokens, count),
    'Input rate': rate(rates?.inputUsdPerMillion) ?? <FigureText of={UNKNOWN} />,
    'Output rate': rate(rates?.outputUsdPerMillion) ?? <FigureText of={UNKNOWN} />,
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
  ...(attempt.isCopy && { Cost: COPY_NOTE }),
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
          : {
              Model: step.modelId,
              Attempts: step.attempts.length,
              Cost: step.attempts.every(({ isCopy }) => isCopy) ? (
                COPY_NOTE
              ) : (
                <CostWithNote cost={step.cost} summed={requests(step.attempts.length)} />
              ),
            }),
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

const durationOf = (ms: number | null): string => (ms === null ? 'no end recorded' : duration(ms));

interface StepDetailsProps {
  step: StepFactsFragment;
  attempt?: AttemptFactsFragment;
  run?: RunFactsFragment;
  status?: Row['status'];
}

export function StepDetails({ step, attempt, run, status = step.status }: StepDetailsProps): VNode {
  if (attempt) return <Facts of={attemptFacts(attempt)} />;
  const { Message, ...facts } = factsOfKind(step);
  return (
    <Facts
      of={{
        Status: <Status status={status} />,
        Started: <Time at={step.startedAt} />,
        Duration: durationOf(step.durationMs),
        ...facts,
        Agent: run?.name,
        'Step id': facts['Attempt id'] === step.stepId ? null : step.stepId,
        Message,
      }}
    />
  );
}

function runFacts(run: RunFactsFragment, { status, durationMs }: Row): FactList {
  const spent = (cost: Cost): VNode | string =>
    cost.certainty === 'NONE' ? 'nothing counted here' : <CostWithNote cost={cost} />;
  return {
    Status: <Status status={status} />,
    Started: <Time at={run.startedAt} />,
    Duration: durationOf(durationMs),
    'Cost with the runs beneath': spent(run.cost),
    'Its own cost': spent(run.ownCost),
    Agent: run.name,
    'Run id': run.agentRunId,
  };
}

export function RowDetails({ row }: { row: Row }): VNode | undefined {
  const { step, attempt, run, status } = row;
  return step ? <StepDetails {...{ step, attempt, run, status }} /> : run && <Facts of={runFacts(run, row)} />;
}
