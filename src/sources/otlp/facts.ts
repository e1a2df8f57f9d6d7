// What a span says, by its emitter's keys.
import { ID_RULE, Invalid, isObject, type JsonObject } from '../../model/fields.ts';
import { formatMoney, parseMoney } from '../../model/money.ts';
import { saysCutOff } from '../../model/outcome.ts';
import type { SpanFacts } from '../../model/span.ts';
import { cleanLabel, cleanMessage, isId, looksLikeName } from '../../model/text.ts';
import {
  CONTROL_FLOW,
  type Keys,
  KIND_SUFFIX,
  MODEL,
  OTHER,
  PROVIDER_WITH_API,
  type RoleRule,
  SPAN_NAME,
} from './conventions.ts';
import { countingFor, type Reading } from './emitter.ts';
import { countsOf, usageOf } from './usage.ts';
import { type Key, listOf, Values } from './values.ts';

export function firstLabel(values: Values, keys: readonly Key[]): string | undefined {
  const text = values.firstText(keys);
  return text && cleanLabel(text);
}

export const httpStatusOf = (text: string | undefined): number | undefined =>
  (text && Number(/^\d{3}$/.exec(text))) || undefined;

export function roleOf(name: string, values: Values, { roles, keys }: Reading): Omit<RoleRule, 'key'> {
  const lowerName = name.toLowerCase();
  // Rules in a row mostly ask about one key.
  let lastKey: Key | undefined;
  let lastText: string | undefined;
  for (const rule of roles) {
    const { key, values: wanted } = rule;
    if (key !== SPAN_NAME && key !== lastKey) {
      lastKey = key;
      lastText = values.text(key)?.toLowerCase();
    }
    const text = key === SPAN_NAME ? lowerName : lastText;
    if (text === undefined) continue;
    if (!wanted) return rule;
    for (const value of wanted) if (value[0] === '.' ? text.endsWith(value) : text === value) return rule;
  }
  const has = (...lists: (readonly Key[])[]): boolean => lists.some((list) => values.firstKey(list));
  return {
    gives: has(keys.model, keys.requestedModel) && has(keys.input, keys.output, keys.cacheRead) ? MODEL : OTHER,
  };
}

export function sessionOf(values: Values, keys: Keys): string | Invalid | undefined {
  const session = values.firstText(keys.session);
  return session === undefined || isId(session) ? session : new Invalid(String(values.firstKey(keys.session)), ID_RULE);
}

function providerOf(values: Values, keys: Keys): string | undefined {
  const provider = values.firstText(keys.provider);
  if (provider === undefined) return undefined;
  const { key, suffix } = PROVIDER_WITH_API;
  const name = values.get(key) === provider ? provider.split('.', 1)[0] || provider : provider.replace(suffix, '');
  return cleanLabel(name.toLowerCase());
}

function modelAt(values: Values, keys: readonly Key[]): string | undefined {
  const model = firstLabel(values, keys);
  return model === 'unknown' ? undefined : model;
}

/** Emitters write 0 where they have no price. */
function reportedCostOf(values: Values, keys: Keys): string | undefined {
  const amountAt = (list: readonly Key[]): bigint | null =>
    list.length > 0 ? parseMoney(values.firstText(list) ?? '') : null;
  const [input, output] = [amountAt(keys.inputCost), amountAt(keys.outputCost)];
  const cost = amountAt(keys.cost) || (input !== null && output !== null && parseMoney(formatMoney(input + output)));
  return cost ? formatMoney(cost) : undefined;
}

function firstTokenMsOf(values: Values, keys: Keys): number | undefined {
  const seconds = values.firstText(keys.firstTokenSeconds);
  const millis =
    seconds === undefined ? Number(values.firstText(keys.firstTokenMs)) : Math.round(Number(seconds) * 1e6) / 1000;
  return Number.isFinite(millis) && millis >= 0 ? millis : undefined;
}

/** A run that states a cost may turn out to be a request itself, so it gets a request's facts too. */
function addSpend(facts: SpanFacts, values: Values, reading: Reading): Invalid | undefined {
  const { keys } = reading;
  const isModel = facts.role === 'model';
  const provider = reading.namesNoProvider ? undefined : providerOf(values, keys);
  const requestedModel = modelAt(values, keys.requestedModel);
  const model = modelAt(values, keys.model) ?? requestedModel;
  const counts = isModel || !reading.cumulativeAgentUsage ? countsOf(values, keys, isModel) : undefined;
  if (counts instanceof Invalid) return counts;
  const usage = counts && usageOf(counts, countingFor(reading, provider, model), model);
  if (usage instanceof Invalid) return usage;
  facts.usage = usage;
  facts.reportedCost = isModel || facts.role === 'agent' ? reportedCostOf(values, keys) : undefined;
  if (!isModel && facts.reportedCost === undefined) return;

  facts.emitter = reading.name;
  facts.provider = provider;
  facts.model = model;
  facts.requestedModel = requestedModel;
  facts.responseId = firstLabel(values, keys.responseId);
  facts.serviceTier = firstLabel(values, keys.serviceTier);
  facts.firstTokenMs = firstTokenMsOf(values, keys);
  facts.finishReason = firstLabel(values, keys.finishReason);
  facts.logicalCallId = firstLabel(values, keys.logicalCallId);
  facts.httpStatus = httpStatusOf(values.firstText(keys.httpStatus));
}

const nameFrom = (text: string): string | undefined =>
  looksLikeName(text) ? text.replace(KIND_SUFFIX, '') : undefined;

/** A path has one segment for each graph that the span is inside: `NODE:ID`. A bare number only tells twins apart. */
function addGraphPlace(facts: SpanFacts, name: string, values: Values, { keys, hasGraphs }: Reading): void {
  const nodes = values
    .firstText(keys.graphPath)
    ?.split('|')
    .filter((segment) => !/^\d+$/.test(segment));
  // A node that is called "agent" passes for one.
  if (nodes && hasGraphs && facts.role === 'agent') facts.role = 'container';
  if (nodes) facts.graphDepth = nodes.length;
  if (facts.role !== 'container' || !(nodes || hasGraphs)) return;
  facts.graphDepth ??= 0;
  facts.graphNode = nameFrom(nodes?.at(-1)?.split(':', 1)[0] ?? '');
  facts.name = nameFrom(name);
}

const STATUS_CODES = { ok: [1, '1', 'STATUS_CODE_OK', 'OK'], error: [2, '2', 'STATUS_CODE_ERROR', 'ERROR'] };

const lastException = (span: JsonObject): unknown =>
  listOf(span.events).findLast((event) => isObject(event) && event.name === 'exception');

function addStatus(facts: SpanFacts, span: JsonObject, values: Values, reading: Reading): void {
  const status = isObject(span.status) ? span.status : {};
  const { failsWith, classInMessage, keys } = reading;
  const saysFailed =
    (failsWith && String(values.get(failsWith[0])).toLowerCase() === failsWith[1]) ||
    (reading.failsWithException && lastException(span));
  if (!saysFailed && !STATUS_CODES.error.includes(status.code as string)) {
    if (facts.role !== 'model' && STATUS_CODES.ok.includes(status.code as string)) facts.ok = true;
    return;
  }
  const exception = Values.of((lastException(span) as JsonObject | undefined)?.attributes);
  const message = (typeof status.message === 'string' && status.message) || exception.firstText(['exception.message']);
  const [stated, thrownClass] = [firstLabel(values, keys.errorClass), firstLabel(exception, ['exception.type'])];
  if ([stated, thrownClass, message].some((text) => text !== undefined && CONTROL_FLOW.test(text))) {
    facts.ok = true;
    return;
  }
  facts.failed = true;
  facts.errorClass = stated ?? thrownClass ?? classInMessage?.exec(message ?? '')?.[1];
  // Where the class says nothing, the message is all that tells a timeout from a refusal.
  if ((facts.errorClass ?? 'Error') === 'Error' && saysCutOff(message?.split('\n', 1)[0])) facts.cutOff = true;
  if (message) facts.errorMessage = cleanMessage(message);
}

export function factsOf(span: JsonObject, name: string, values: Values, reading: Reading): SpanFacts | Invalid {
  const { gives, namedBySpan } = roleOf(name, values, reading);
  // Not a spread: V8 gives each spread copy a new shape for every property added to it, at several times the cost.
  const facts: SpanFacts = Object.assign({}, gives);
  addGraphPlace(facts, name, values, reading);
  if (facts.role === 'tool') {
    facts.toolName = firstLabel(values, reading.keys.toolName) ?? nameFrom(name);
    facts.toolCallId = firstLabel(values, reading.keys.toolCallId);
  } else if (facts.role !== 'other') {
    const invalid = addSpend(facts, values, reading);
    if (invalid) return invalid;
  }
  if (facts.role === 'agent')
    facts.name = firstLabel(values, reading.keys.agentName) ?? (namedBySpan && nameFrom(name));
  addStatus(facts, span, values, reading);
  return facts;
}
