// The facts that tie an event to a tool call, a cause or another session. Where one is unreadable, the event still counts.
import { isObject, type JsonObject } from '../../model/fields.ts';
import type { EventFacts } from '../../model/records.ts';
import { cleanLabel } from '../../model/text.ts';
import { asWord } from '../respell.ts';
import { asId } from '../salvage.ts';

const NOTHING: JsonObject = Object.freeze({});
const objectIn = (parent: JsonObject, key: string): JsonObject => (isObject(parent[key]) ? parent[key] : NOTHING);
const asLabel = (value: unknown): string | null => (typeof value === 'string' && value ? cleanLabel(value) : null);

function addPermission(facts: EventFacts, event: JsonObject, stateDelta: JsonObject): void {
  const given = objectIn(stateDelta, 'sandboxBoundaryDecision').decision;
  const decision = typeof given === 'string' && asWord(given);
  if (decision === 'allow' || decision === 'deny') facts.permission ??= { decision };
  const callId = facts.permission && asId(objectIn(event, 'refs').toolCallId);
  if (facts.permission && callId) facts.permission.callId = callId;
}

function addParent(facts: EventFacts, event: JsonObject, content: JsonObject): void {
  const opened = content.kind === 'invocation_opened' ? objectIn(content, 'lineage') : NOTHING;
  // A branch rewrites a link to its source into one to itself.
  const other = (id: unknown): string | null => (id === event.sessionId ? null : asId(id));
  const parent = other(opened.parentSessionId) ?? other(event.parentSessionId);
  if (parent) facts.parentSessionId = parent;
}

export function addLinks(facts: EventFacts, event: JsonObject): void {
  const content = objectIn(event, 'content');
  if (content.kind === 'function_call') {
    const [callId, toolName] = [asId(content.id), asLabel(content.name)];
    if (callId && toolName) facts.toolRequest = { toolName, callId };
  }
  const stateDelta = objectIn(objectIn(event, 'actions'), 'stateDelta');
  const failureClass = asLabel(stateDelta.failureClass);
  if (failureClass) facts.failureClass = failureClass;
  addPermission(facts, event, stateDelta);
  addParent(facts, event, content);
}
