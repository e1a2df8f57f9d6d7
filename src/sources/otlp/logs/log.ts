// One OTLP log record. Those of the coding agents that we know become records, and all others are passed over.
import { logTurnKey } from '../../../model/agent-logs.ts';
import { type Attributes, cleanValue, NO_ATTRIBUTES, overlayAttributes } from '../../../model/attributes.ts';
import { digestOfParts } from '../../../model/digest.ts';
import { type Decoded, type Entry, rejected, SKIPPED } from '../../../model/entry.ts';
import { ID_RULE, Invalid, isObject, type JsonObject } from '../../../model/fields.ts';
import { type Instant, instantFromMillis, parseInstant, UNKNOWN_TIME } from '../../../model/instant.ts';
import { asId } from '../../salvage.ts';
import type { ItemDecoder, Sender } from '../envelope.ts';
import { Bytes } from '../protobuf-bytes.ts';
import { instantOf, TIME_RULE, valid } from '../span.ts';
import { scalarOf, Values } from '../values.ts';
import type { Logged, LoggingAgent } from './agent.ts';
import { claudeCode } from './claude-code.ts';
import { codex } from './codex.ts';
import { geminiCli } from './gemini-cli.ts';
import { entriesOf, type Log } from './records.ts';

interface KnownEvent {
  name: string;
  agent: LoggingAgent;
  read(values: Values): Logged[];
}

const EVENTS = new Map<unknown, KnownEvent>(
  [claudeCode, codex, geminiCli].flatMap((agent) =>
    Object.entries(agent.events).map(([name, read]) => [agent.prefix + name, { name, agent, read }] as const),
  ),
);

const LONGEST_NAME = 64;

const nameIn = (body: unknown): unknown =>
  body instanceof Bytes ? body.length <= LONGEST_NAME && body.text() : scalarOf(body);

/** Claude Code has the whole name in the body, and only its end in `event.name`. */
const eventOf = ({ body, eventName }: JsonObject, values: Values): KnownEvent | undefined =>
  EVENTS.get(values.get('event.name')) ?? EVENTS.get(nameIn(body)) ?? EVENTS.get(eventName);

/** Codex leaves the record's own time empty, and a Collector may set the observed one. */
const timeOf = (raw: JsonObject, values: Values): Instant | null =>
  instantOf(raw.timeUnixNano) ??
  parseInstant(values.text('event.timestamp') ?? '') ??
  instantOf(raw.observedTimeUnixNano);

/** No log has an id, so these tell it from another of the same instant. None is private, and the list never changes. */
const DISTINGUISHING_KEYS = [
  ...['event.sequence', 'request_id', 'tool_use_id', 'call_id', 'tool_name', 'function_name', 'model', 'attempt'],
  ...['duration_ms', 'input_tokens', 'output_tokens', 'cache_read_tokens', 'input_token_count', 'output_token_count'],
  ...['success', 'decision', 'content_length', 'tool_result_size_bytes'],
];

function toolAttributes({ name, keys }: LoggingAgent, values: Values, resource: Values): Attributes {
  const version = values.text(keys.version) ?? resource.text(keys.version);
  return version === undefined ? { tool: name } : { tool: name, tool_version: cleanValue(version) };
}

/** Returns the same for a log that is sent again. Tools that ran side by side may agree in all, and get a number. */
type Digester = (parts: string[], mayHaveTwins: boolean) => string;

function readLog(raw: JsonObject, values: Values, sender: Sender, digestOf: Digester, position: number): Decoded[] {
  const event = eventOf(raw, values);
  const said = event?.read(values) ?? [];
  if (!event || said.length === 0) return [SKIPPED];
  const { agent, name } = event;
  const refuse = ({ message }: Invalid, standIn?: Entry): Decoded[] => [
    rejected('INVALID', `log ${position}: ${message}`, standIn),
  ];
  const sessionId = asId(values.text(agent.keys.session) ?? sender.resource.text(agent.keys.session));
  if (sessionId === null) return refuse(new Invalid(agent.keys.session, ID_RULE));

  const [time, own] = [timeOf(raw, values), sender.readAttribution(values)];
  const endedAt = time ?? UNKNOWN_TIME;
  const duration = instantFromMillis(Number(values.get('duration_ms'))) ?? 0n;
  const hasCallId = values.text(agent.keys.callId) !== undefined;
  const log: Log = {
    agent,
    values,
    turn: logTurnKey(sessionId, values.text(agent.keys.prompt)),
    digest: digestOf(
      [sessionId, name, String(endedAt), ...DISTINGUISHING_KEYS.map((key) => values.text(key) ?? '')],
      !hasCallId && said.some(({ kind }) => kind === 'tool'),
    ),
    startedAt: duration < endedAt ? endedAt - duration : endedAt,
    endedAt,
    attributes: [sender.attributes, own].reduce<Attributes>(
      (farther, nearer) => overlayAttributes(farther, valid(nearer) ?? NO_ATTRIBUTES),
      toolAttributes(agent, values, sender.resource),
    ),
  };

  const entries = said.map((logged) => entriesOf(log, logged));
  const badTime = time === null && new Invalid('timeUnixNano', TIME_RULE);
  const invalid = [badTime, sender.attributes, own, ...entries].find((read) => read instanceof Invalid);
  if (!invalid) return (entries as Entry[][]).flat();
  const kind = said.some((logged) => logged.kind === 'request') ? 'attempt' : 'unidentified';
  const record = { ...log.turn, kind, recordId: log.digest, at: endedAt, attributes: log.attributes } as const;
  return refuse(invalid, { kind: 'unreadable', record });
}

export const logDecoder: ItemDecoder = (sender) => {
  const seen = new Map<string, number>();
  const digestOf: Digester = (parts, mayHaveTwins) => {
    const digest = digestOfParts(parts);
    if (!mayHaveTwins) return digest;
    const earlier = seen.get(digest) ?? 0;
    seen.set(digest, earlier + 1);
    return earlier === 0 ? digest : digestOfParts([digest, String(earlier)]);
  };
  return (raw, position) =>
    isObject(raw)
      ? readLog(raw, Values.of(raw.attributes), sender, digestOf, position)
      : [rejected('INVALID', `log ${position}: must be an object`)];
};
