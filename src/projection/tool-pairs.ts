import { pushTo } from '../model/collections.ts';
import type { RuntimeEvent } from '../model/records.ts';

/** Maps each answered dispatch to its result. Takes a turn's events in time order. */
export function pairToolResults(events: readonly RuntimeEvent[]): Map<RuntimeEvent, RuntimeEvent> {
  const answers = new Map<RuntimeEvent, RuntimeEvent>();
  const unanswered = new Map<string, RuntimeEvent[]>();
  const earlyResults = new Map<string, RuntimeEvent[]>();

  for (const event of events) {
    const { dispatch, result } = event.facts;
    const callId = dispatch?.spanId ?? dispatch?.callId;
    if (callId !== undefined) pushTo(unanswered, callId, event);
    if (!result) continue;
    const dispatches = unanswered.get(result.callId);
    const latest = dispatches?.pop();
    if (latest) answers.set(latest, event);
    else if (!dispatches) pushTo(earlyResults, result.callId, event);
  }

  for (const [callId, results] of earlyResults) {
    const dispatches = unanswered.get(callId) ?? [];
    results.forEach((result, index) => {
      const next = dispatches[index];
      if (next) answers.set(next, result);
    });
  }
  return answers;
}

/** A tool that the provider ran, or whose arguments were refused, was asked for and answered, but never dispatched. */
export function withImpliedDispatches(events: readonly RuntimeEvent[]): readonly RuntimeEvent[] {
  if (!events.some((event) => event.facts.toolRequest)) return events;
  const undispatched = new Set(events.map((event) => event.facts.result?.callId));
  for (const { facts } of events) undispatched.delete(facts.dispatch?.callId);
  return events.map((event) => {
    const { toolRequest } = event.facts;
    return toolRequest && undispatched.has(toolRequest.callId)
      ? { ...event, facts: { ...event.facts, dispatch: toolRequest } }
      : event;
  });
}
