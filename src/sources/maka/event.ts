import * as z from 'zod';
import { NO_ATTRIBUTES } from '../../model/attributes.ts';
import * as field from '../../model/fields.ts';
import { Invalid, isObject, type JsonObject, parseWith } from '../../model/fields.ts';
import type { EventFacts, RuntimeEvent } from '../../model/records.ts';
import { allAs, asCount, asMillis, asWord, respeller } from '../respell.ts';
import { addLinks } from './event-links.ts';
import { fingerprintOfEvent } from './fingerprint.ts';

const RECOVERY_DECISION = 'maka.tool.recovery_decision';
const CHECKPOINT_PREFIX = 'history-compact:';

const actions = z.object({
  toolDispatch: z
    .object({
      toolName: field.label,
      providerToolCallId: field.id.nullish(),
      operationId: field.id.nullish(),
      recoveryMode: field.label.nullish(),
    })
    .nullish(),
  toolRecovery: z.unknown().optional(),
  permissionDecision: z.object({ decision: z.enum(['allow', 'deny']), toolName: field.label.nullish() }).nullish(),
  tokenUsage: z
    .object({ input: field.tokens.nullish(), output: field.tokens.nullish(), runtimeSteps: field.ordinal.nullish() })
    .nullish(),
});

const envelope = z.object({
  id: field.id,
  sessionId: field.id,
  runId: field.id.nullish(),
  turnId: field.id.nullish(),
  ts: field.millis,
  status: z.enum(['completed', 'failed', 'aborted', 'cancelled', 'streaming']).nullish(),
  content: z.unknown().optional(),
  actions: actions.nullish(),
  attributes: field.attributes.nullish(),
});

const toolResult = z.object({ id: field.id, isError: z.boolean().nullish() });
const errorContent = z.object({
  message: field.message.nullish(),
  code: z.union([field.label, z.number().transform(String)], 'must be text or a number').nullish(),
});
const recoveryDecision = z.object({ operationId: field.id, disposition: field.label, reasonCode: field.label });

const respellEnvelope = respeller({ ts: asMillis, status: asWord });
const respellUsage = respeller(allAs(asCount, ['input', 'output', 'runtimeSteps']));
const respellDecision = respeller({ decision: asWord });

function respellEvent(input: JsonObject): JsonObject {
  const event = respellEnvelope(input);
  if (!isObject(event.actions)) return event;
  const tokenUsage = respellUsage(event.actions.tokenUsage);
  const permissionDecision = respellDecision(event.actions.permissionDecision);
  if (tokenUsage === event.actions.tokenUsage && permissionDecision === event.actions.permissionDecision) return event;
  return { ...event, actions: { ...event.actions, tokenUsage, permissionDecision } };
}

function addContent(facts: EventFacts, content: unknown): Invalid | undefined {
  if (content === undefined || content === null) return;
  if (!isObject(content)) return new Invalid('content', 'must be an object');
  if (content.kind === 'function_response') {
    const result = parseWith(toolResult, content, 'content');
    if (result instanceof Invalid) return result;
    facts.result = { callId: result.id, isError: result.isError === true };
  } else if (content.kind === 'error') {
    const error = parseWith(errorContent, content, 'content');
    if (error instanceof Invalid) return error;
    facts.error = { code: error.code ?? undefined, message: error.message ?? undefined };
  }
}

function addActions(facts: EventFacts, taken: z.output<typeof actions>): Invalid | undefined {
  const { toolDispatch, toolRecovery, permissionDecision, tokenUsage } = taken;
  if (toolDispatch) {
    facts.dispatch = {
      toolName: toolDispatch.toolName,
      callId: toolDispatch.providerToolCallId ?? undefined,
      operationId: toolDispatch.operationId ?? undefined,
      recoveryPolicy: toolDispatch.recoveryMode ?? undefined,
    };
  }
  if (permissionDecision) {
    facts.permission = { decision: permissionDecision.decision, toolName: permissionDecision.toolName ?? undefined };
  }
  if (tokenUsage) {
    facts.usage = {
      input: tokenUsage.input ?? undefined,
      output: tokenUsage.output ?? undefined,
      runtimeSteps: tokenUsage.runtimeSteps ?? undefined,
    };
  }
  if (isObject(toolRecovery) && toolRecovery.kind === RECOVERY_DECISION) {
    const recovery = parseWith(recoveryDecision, toolRecovery.payload, 'actions.toolRecovery.payload');
    if (recovery instanceof Invalid) return recovery;
    facts.recovery = recovery;
  }
}

export function decodeEvent(input: unknown): RuntimeEvent | Invalid {
  if (!isObject(input)) return new Invalid('', 'must be an object');
  const event = parseWith(envelope, respellEvent(input));
  if (event instanceof Invalid) return event;
  const turnId = event.turnId ?? event.runId;
  if (!turnId) return new Invalid('turnId', 'is required');
  const facts: EventFacts = {};
  if (event.status && event.status !== 'streaming') facts.status = field.upper(event.status);
  const invalid = addContent(facts, event.content) ?? (event.actions && addActions(facts, event.actions));
  if (invalid) return invalid;
  addLinks(facts, input);
  const { id, sessionId, ts } = event;
  if (id.startsWith(CHECKPOINT_PREFIX)) facts.checkpoint = { id: id.slice(CHECKPOINT_PREFIX.length) || undefined };
  const [runId, attributes] = [event.runId ?? turnId, event.attributes ?? NO_ATTRIBUTES];
  const decoded: RuntimeEvent = { sessionId, runId, turnId, id, ts, facts, attributes, fingerprint: undefined };
  decoded.fingerprint = fingerprintOfEvent(decoded);
  return decoded;
}
