import { type Attributes, NO_ATTRIBUTES } from '../model/attributes.js';
import { type Instant, toMillis } from '../model/instant.js';
import type { RuntimeEvent } from '../model/records.js';
import { agentNamesOf } from './request.js';
import type { Turn } from './turn.js';

/** What the tool report reads of a tool step. */
export interface ToolCallRow {
  bundleId: string;
  /** When it started. */
  at: Instant;
  /** Null while it has no result. */
  durationMs: number | null;
  failed: boolean;
  toolName: string;
  agent: string | null;
  errorClass: string | null;
  attributeSet: string | null;
}

/** A copy has no row. */
export function toolCallsOf(
  turns: readonly Turn[],
  events: readonly RuntimeEvent[],
  bundleId: string,
  setIdOf: (attributes: Attributes) => string | null,
): ToolCallRow[] {
  const rows: ToolCallRow[] = [];
  const byId = new Map(events.map((event) => [event.id, event.attributes]));
  for (const turn of turns) {
    const agents = agentNamesOf(turn);
    for (const step of turn.steps) {
      if (step.kind !== 'TOOL' || step.isCopy) continue;
      rows.push({
        bundleId,
        at: step.startedAt,
        durationMs: step.endedAt === null ? null : toMillis(step.endedAt - step.startedAt),
        failed: step.status === 'FAILED',
        toolName: step.toolName,
        agent: agents.get(step.agentRunId) ?? null,
        errorClass: step.errorClass,
        attributeSet: setIdOf(byId.get(step.stepId) ?? NO_ATTRIBUTES),
      });
    }
  }
  return rows;
}
