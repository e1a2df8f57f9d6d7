import { NO_ATTRIBUTES } from './attributes.ts';
import { bundleIdOf } from './bundle.ts';
import type { Entry } from './entry.ts';
import type { Unreadable } from './records.ts';
import type { Span } from './span.ts';

export type StandIn = Extract<Entry, { kind: 'span' | 'unreadable' }>;

const unreadable = (record: Unreadable): StandIn => ({ kind: 'unreadable', record });

export function unreadableSpan(span: Span): StandIn {
  const facts = { role: span.facts.role, unreadable: true } as const;
  return { kind: 'span', record: { ...span, endedAt: span.startedAt, facts } };
}

/** What is stored in the place of a well-formed record that is refused. */
export function standInFor(entry: Entry): StandIn {
  if (entry.kind === 'unreadable') return entry;
  if (entry.kind === 'span') return unreadableSpan(entry.record);
  const { kind, record } = entry;
  const { attributes } = record;
  if (kind === 'receipt')
    return unreadable({
      sessionId: '',
      kind,
      recordId: record.id,
      runId: null,
      turnId: null,
      at: record.ts,
      attributes,
    });
  const { sessionId, runId, turnId } = record;
  const [recordId, at] = kind === 'event' ? [record.id, record.ts] : [record.attemptId, record.completedAt];
  return unreadable({ sessionId, kind, recordId, runId, turnId, at, attributes });
}

const NO_SPAN_ID = '0'.repeat(16);

/** Stands for all the records that a full bundle refused, so it has an id that no record can mend. */
export function overflowStandIn(refused: Entry): StandIn {
  const { kind, record } = standInFor(refused);
  if (kind === 'span') return { kind, record: { ...record, spanId: NO_SPAN_ID, attributes: NO_ATTRIBUTES } };
  return unreadable({ ...record, kind: 'unidentified', recordId: bundleIdOf(record), attributes: NO_ATTRIBUTES });
}
