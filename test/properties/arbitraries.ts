import * as fc from 'fast-check';
import {
  AGENT,
  EPOCH,
  FAILS,
  GPT_4O,
  inSession,
  inTrace,
  inTurn,
  iso,
  NO_TOKENS,
  receipt,
  toolNamed,
  used,
} from '../support/records.ts';

const oneOf = fc.constantFrom;
const attributes = fc.record({ task_id: oneOf('t1', 't2', undefined), session_id: oneOf('s1', undefined) });
const cost = oneOf(undefined, 0, 0.1, 0.2, '0.000000000001');
const status = oneOf('completed', 'completed', 'failed', 'interrupted', 'aborted');

const place = fc.record({
  session: oneOf('s1', 's2'),
  turn: oneOf('a', 'b'),
  run: oneOf('r1', 'r2'),
  ms: fc.nat(200),
  attributes,
});

// Each makes its records from a place and a serial number. Events get distinct instants, as ties go by arrival.
const writers = fc.oneof(
  fc
    .record({ call: oneOf('c1', 'c2', 'c3'), attempt: fc.nat(2), status, cost, twice: oneOf(0, 0, 1, 2) })
    .map(({ call, attempt, status, cost, twice }) => (turn, ms, id) => [
      turn.attempt(id, ms, { logicalCallId: call, attempt, status, costUsd: cost }),
      ...(twice === 1 ? [turn.attempt(id, ms, { status: 'aborted', completedAt: EPOCH + 90_000, ...NO_TOKENS })] : []),
      ...(twice === 2 ? [turn.attempt(id, ms - 7, { costUsd: 3 })] : []),
    ]),
  oneOf('x', 'y').map((callId) => (turn, ms, id) => [turn.dispatch(id, ms, { callId, toolName: callId })]),
  fc.tuple(oneOf('x', 'y'), fc.boolean()).map(([callId, isError]) => (turn, ms) => [turn.result(callId, ms, isError)]),
  oneOf('completed', 'failed', 'failed', 'aborted').map((ending) => (turn, ms) => [turn.status(ms, ending)]),
  fc.nat(3).map((runtimeSteps) => (turn, ms) => [turn.usage(ms, { runtimeSteps })]),
  fc
    .boolean()
    .map((mended) => (turn, ms, id) => [
      turn.event(id, ms, { ts: 'bad' }),
      ...(mended ? [turn.error(id, ms, id)] : []),
    ]),
  fc.tuple(cost, oneOf('success', 'error', 'partial')).map(([amount, outcome]) => (_, ms, id) => [
    receipt(id, amount, {}, { status: outcome, timestamp: iso(ms) }),
  ]),
);

export const ledgers = fc.array(fc.tuple(place, writers), { minLength: 5, maxLength: 40, size: 'max' }).map((items) =>
  items.flatMap(([at, write], serial) =>
    write(inTurn(at.session, at.turn, at.run), at.ms * 50 + serial, `id${serial}`).map((record) => ({
      ...record,
      attributes: at.attributes,
    })),
  ),
);

const spanShape = fc.record({
  trace: oneOf(1, 1, 2),
  // Any id may be the parent: an earlier span, a later one, itself, or one that never arrives.
  parent: fc.oneof(fc.nat(4), fc.nat(16)),
  from: fc.nat(9),
  length: oneOf(0, 1, 5, 5, 5, 5, 5, -1),
  role: oneOf(
    GPT_4O,
    GPT_4O,
    GPT_4O,
    { ...GPT_4O, 'gen_ai.request.model': 'unheard-of' },
    AGENT,
    toolNamed('t'),
    { 'openinference.span.kind': 'CHAIN' },
    {},
  ),
  usage: oneOf({}, used(400, 10), used(800, 20)),
  more: oneOf(
    {},
    {},
    inSession('s1'),
    inSession('s2'),
    { task_id: 't1' },
    { task_id: 't2' },
    { 'turnledger.logical_call.id': 'c' },
  ),
  failure: oneOf({}, {}, FAILS),
});

export const spanSets = fc
  .array(spanShape, { minLength: 3, maxLength: 16, size: 'max' })
  .map((shapes) =>
    shapes.map(({ trace, parent, from, length, role, usage, more, failure }, index) =>
      inTrace(trace)(index + 1, parent, [from, from + length], { ...role, ...usage, ...more }, failure),
    ),
  );

/** The items in order, and again shuffled, partly repeated and cut into batches. */
export const withDelivery = (sets) =>
  sets.chain((items) =>
    fc
      .subarray(items)
      .chain((repeats) => fc.shuffledSubarray([...items, ...repeats], { minLength: items.length + repeats.length }))
      .chain((sent) =>
        fc.integer({ min: 1, max: 8 }).map((size) => ({
          items,
          batches: Array.from({ length: Math.ceil(sent.length / size) }, (_, at) =>
            sent.slice(at * size, (at + 1) * size),
          ),
        })),
      ),
  );
