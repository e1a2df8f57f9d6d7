import type { Attributes } from '../model/attributes.ts';
import type { Instant } from '../model/instant.ts';
import type { Attempt, Receipt, RuntimeEvent, Unreadable } from '../model/records.ts';
import type { Span } from '../model/span.ts';
import type { Gap } from '../projection/bundle.ts';
import type { Told } from '../projection/copies.ts';
import type { RequestRow } from '../projection/request.ts';
import type { SessionSummary, TurnSummary } from '../projection/summary.ts';
import type { ToolCallRow } from '../projection/tool-call.ts';

type WithSet<Item> = Omit<Item, 'attributes' | 'resource' | 'batch'> & { attributeSet: string | null };
type InBundle<Item> = Item & { bundleId: string };

/** What was sent, with the prices frozen for it. */
export interface AuthorityTables {
  events: InBundle<WithSet<RuntimeEvent>> & { arrival: bigint };
  attempts: InBundle<WithSet<Attempt>>;
  receipts: WithSet<Receipt>;
  spans: WithSet<Span> & { resourceSet: string | null; batchSet: string | null };
  unreadable: InBundle<WithSet<Unreadable>>;
}

export type GapRow = InBundle<WithSet<Gap>>;
export type TurnRow = InBundle<TurnSummary>;

/** A request that another bundle tells of too and holds, or any turn of a coding agent. */
export type CopyRow = Told & { isCopy: boolean };

export interface SessionTagRow {
  sessionId: string;
  tag: string;
  /** How many of the session's turns carry the tag. */
  turns: number;
}

/** What change sets write, and queries read. */
export interface DerivedTables {
  attempt_requests: RequestRow;
  receipt_requests: RequestRow;
  tool_calls: ToolCallRow;
  gaps: GapRow;
  copies: CopyRow;
  turns: TurnRow;
  sessions: SessionSummary;
  session_tags: SessionTagRow;
}

/** What is known of a bundle without loading it. */
export interface BundleState {
  id: string;
  weight: number;
  hasSpans: boolean;
  hasLedger: boolean;
  /** For a trace that shows in no session: when it last got a span, by the server's clock. */
  hiddenSince: Instant | null;
}

/** Some records that the derived rows of their bundle do not reflect yet. */
export interface PendingRow {
  bundleId: string;
  /** Null where the bundle has no new record. */
  at: Instant | null;
  sessionId: string | null;
  attributeSet: string | null;
  /** False while the trace is no agent's, and so can hide no spend. */
  isGap: boolean;
}

/** The derived tables that reports sum. */
export type SubjectName = 'attempt_requests' | 'receipt_requests' | 'tool_calls' | 'turns';

/** Their columns follow from each `Subject`. */
type RollupTables = Record<`${SubjectName}_${'deltas' | 'rollups'}`, Record<string, unknown>>;

export interface Tables extends AuthorityTables, DerivedTables, RollupTables {
  spreads: { subject: SubjectName; name: string; spread: number };
  bundles: BundleState;
  pending: PendingRow;
  attribute_sets: { id: string; attributes: Attributes };
  released_sets: { id: string };
  rebuild_due: { due: boolean };
  /** Digests: of a transcript's path, and of its state when it was last imported. */
  imported_files: { path: string; state: string };
}

export type TableName = keyof Tables;
