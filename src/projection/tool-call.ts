import type { Attributes } from '../model/attributes.ts';
import { type Instant, toMillis } from '../model/instant.ts';
import { agentNamesOf } from './request.ts';
import type { ToolStep } from './steps.ts';
import type { Turn } from './turn.ts';

/** What the tool report reads of a tool step. */
export interface ToolCallRow {
  bundleId: string;
  sessionId: string;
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
  turn: Turn,
  bundleId: string,
  setIdOf: (attributes: Attributes) => string | null,
): ToolCallRow[] {
  const agents = agentNamesOf(turn);
  return turn.steps
    .filter((step): step is ToolStep => step.kind === 'TOOL' && !step.isCopy)
    .map((step) => ({
      bundleId,
      sessionId: turn.sessionId,
      at: step.startedAt,
      durationMs: step.endedAt === null ? null : toMillis(step.endedAt - step.startedAt),
      failed: step.status === 'FAILED',
      toolName: step.toolName,
      agent: agents.get(step.agentRunId) ?? null,
      errorClass: step.errorClass,
      attributeSet: setIdOf(step.attributes),
    }));
}
