import type { VNode } from 'preact';
import type { Cost, CostReason } from '../../display/cost.ts';
import { useIsCustomer } from '../api/grant.ts';

const REMEDIES: Record<CostReason, [why: string, remedy: string]> = {
  NO_PRICE: [
    'A request has tokens and no price.',
    'Add its model to the price file (TURNLEDGER_PRICES), restart, and run "turnledger prices fill".',
  ],
  USAGE_MISSING: [
    'A request finished or was cut off without reporting tokens.',
    "Have the sender report usage. OpenAI's streams need stream_options.include_usage.",
  ],
  USAGE_INCOMPLETE: [
    'A request reported only some of its tokens.',
    'Have the sender report all of them, or the cost. Older versions of Claude Code left out output.',
  ],
  CACHE_NOT_REPORTED: [
    'A request did not say how much of its input was cached.',
    'Have the sender report cache reads and writes, also when they are 0.',
  ],
  MEDIA_NOT_REPORTED: [
    'A request did not say how much of its output was images, audio or video.',
    'Have the sender report those tokens, or the cost itself.',
  ],
  CALLS_NOT_RECORDED: [
    'A turn used a model more than its recorded calls explain.',
    "Instrument the model's client, or send the missing attempts or a sub-agent's transcript.",
  ],
  UNREADABLE_RECORDS: ['A record was rejected.', 'Send it again in a valid form.'],
  BEING_SUMMED: ['A very large turn has new records.', 'They will be summed within seconds.'],
};

/** Why a cost is not exact, and what would mend it. A customer can mend nothing, and is told only why. */
export function Remedies({ cost }: { cost: Cost }): VNode {
  const isCustomer = useIsCustomer();
  return (
    <>
      {cost.reasons.map((reason) => (
        <span key={reason} class="remedy">
          {REMEDIES[reason][0]} {!isCustomer && <span class="muted">{REMEDIES[reason][1]}</span>}
        </span>
      ))}
    </>
  );
}
