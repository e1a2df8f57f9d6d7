import type { VNode } from 'preact';
import { words } from '../../display/units.ts';
import type { BlamedFragment, TurnRowFragment } from '../documents.generated.ts';
import { stepKey, turnHref } from './turn-facts.tsx';

function faultParts(step: BlamedFragment): (string | null | false | undefined)[] {
  if (step.__typename === 'ToolStep') return [step.errorClass, step.errorMessage];
  if (step.__typename === 'ErrorStep') return [step.message];
  const last = step.__typename === 'LogicalCall' ? step.attempts.at(-1) : undefined;
  return [typeof last?.httpStatus === 'number' && `HTTP ${last.httpStatus}`, last?.errorClass, last?.errorMessage];
}

/** What this very step reported. `Failure.message` may be another's. */
export const faultOf = (step: BlamedFragment): string => faultParts(step).filter(Boolean).join(', ');

/** The turn's last error, under a label of its own, unless the step beside it is that error. */
export function LastError({
  message,
  beside,
}: {
  message: string | null;
  beside: BlamedFragment | null;
}): VNode | null {
  if (!message || (beside?.__typename === 'ErrorStep' && beside.message === message)) return null;
  return (
    <>
      <span class="muted">The turn's last error:</span> <bdi>{message}</bdi>
    </>
  );
}

function Blame(props: { turn: TurnRowFragment; step: BlamedFragment; name: string | null; when: string }): VNode {
  const { turn, step, name, when } = props;
  const isError = step.kind === 'ERROR';
  const fault = faultOf(step) || (!isError && `status ${words(step.status)}, with no error class`);
  return (
    <p>
      <b>
        <a href={turnHref(turn, step)}>{name ?? 'An error'}</a> {isError ? 'came' : 'failed'} {when}
        {fault ? ':' : '.'}
      </b>{' '}
      <bdi>{fault}</bdi>
    </p>
  );
}

export function FailureBanner({ turn }: { turn: TurnRowFragment }): VNode | null {
  if (!turn.failure) return null;
  const { code, step, causeName, lastStep, lastCauseName, message } = turn.failure;
  const stopped = code === 'TURN_ABORTED' || code === 'TURN_CANCELLED';
  return (
    <div class={stopped ? 'failure warn' : 'failure bad'}>
      {step ? (
        <Blame turn={turn} step={step} name={step.__typename === 'ErrorStep' ? step.code : causeName} when="first" />
      ) : (
        <p>
          <b>{stopped ? 'It was stopped. ' : ''}No step is to blame.</b> <bdi>{causeName}</bdi>
        </p>
      )}
      {step && lastStep && stepKey(lastStep) !== stepKey(step) && (
        <Blame turn={turn} step={lastStep} name={lastCauseName} when="last" />
      )}
      <p>
        <LastError message={message} beside={step} />
      </p>
    </div>
  );
}
