export { decodeAttempt } from './ledger/attempt.js';
export type { Attribute, Attributes } from './ledger/attributes.js';
export { decodeRecord } from './ledger/decode.js';
export type { Decoded, Entry, Rejected, RejectionCode } from './ledger/entry.js';
export { decodeEvent } from './ledger/event.js';
export { Invalid } from './ledger/fields.js';
export { formatInstant, type Instant, parseInstant, toMillis } from './ledger/instant.js';
export { formatMoney, type Money, parseMoney } from './ledger/money.js';
export { decodeReceipt } from './ledger/receipt.js';
export type { Attempt, EconomicStatus, Rates, Receipt, RuntimeEvent } from './ledger/records.js';
export type { AggregateUsage, CoverageState } from './projection/coverage.js';
export type { Failure, FailureCode, TurnStatus } from './projection/failure.js';
export { projectSessionTrace, type SessionLedger, type SessionTrace } from './projection/session.js';
export type { CompactionStep, ErrorStep, LogicalCall, PermissionStep, Step, ToolStep } from './projection/steps.js';
export type { Totals } from './projection/totals.js';
export {
  buildTaskTransaction,
  type EconomicEvent,
  type Meter,
  type TaskLedger,
  type TaskTransaction,
} from './projection/transaction.js';
export type { Turn } from './projection/turn.js';
