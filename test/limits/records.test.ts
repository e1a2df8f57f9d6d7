import { expect, test } from 'vitest';
import { sessionOf } from '../support/answers.ts';
import { AppendDocument } from '../support/documents.generated.ts';
import { range } from '../support/load.ts';
import { inTurn, receipt } from '../support/records.ts';
import { useServer } from '../support/server.ts';

const server = useServer();
const turn = inTurn('session');
const nested = (depth) => JSON.parse('['.repeat(depth) + ']'.repeat(depth));
const attributed = (id, attributes) => turn.attempt(id, 0, { attributes });

// Each makes a record that is at its limit when `over` is 0, and just past it when `over` is 1.
const LIMITS = [
  ['nesting', /200/, (id, over) => turn.event(id, 0, { payload: nested(199 + over) })],
  ['an id', /256/, (id, over) => turn.event(id.padEnd(256 + over, 'x'), 0)],
  ['attributes', /64/, (id, over) => attributed(id, Object.fromEntries(range(64 + over).map((n) => [`n${n}`, 'v'])))],
  ["an attribute's name", /128/, (id, over) => attributed(id, { ['é'.repeat(64) + 'x'.repeat(over)]: 'v' })],
  ['early instants', /1970/, (id, over) => turn.event(id, 0, { ts: -over })],
  ['late instants', /9999/, (id, over) => turn.event(id, 0, { ts: Date.UTC(10_000, 0) - 1 + over })],
  ['an amount', /10\^9/, (id, over) => receipt(id, String(1e9 - 1 + over))],
  ['a token count', /10\^12/, (id, over) => turn.attempt(id, 0, { inputTokens: 1e12 - 1 + over })],
];

test.each(LIMITS)('the limit on %s refuses only the record that is past it', async (name, naming, make) => {
  const both = (way) => [make(`${way} past ${name}`, 1), make(`${way} at ${name}`, 0)];
  const { ledgerAppend } = await server.query(AppendDocument, { input: { records: both('mutation') } });
  for (const result of [await server.append(both('route')), ledgerAppend]) {
    expect(result).toMatchObject({ accepted: 1, rejections: [{ line: 1, message: expect.stringMatching(naming) }] });
  }
});

test("an attribute's value is cut at 1,024 bytes, between characters", async () => {
  await server.append([inTurn('long').attempt('a', 0, { attributes: { name: `x${'é'.repeat(600)}` } })]);
  const { session } = await server.query('{ session(id: "long") { attributes { value } } }');
  expect(session.attributes).toEqual([{ value: `x${'é'.repeat(511)}` }]);
});

test('brackets and commas in a string count toward no limit', async () => {
  const text = `\\"${'[,'.repeat(3_000_000)}\\`;
  expect(await server.append([turn.event('quoted', 0, { text, more: '{'.repeat(300) })])).toMatchObject({
    accepted: 1,
  });
});

test('a record too deep or too crowded to parse still counts as unreadable in its session', async () => {
  const around = (id, payload) =>
    `{"content":{"args":${payload}},${JSON.stringify(inTurn('marked').event(id, 0)).slice(1)}`;
  const lines = [
    around('deep', '['.repeat(1e6) + ']'.repeat(1e6)),
    around('crowded', `[${'0,'.repeat(5e6)}0]`),
    around('fine', '0'),
  ];

  expect(await server.append(lines.join('\n'))).toMatchObject({
    accepted: 1,
    rejections: [
      { code: 'TOO_LARGE', message: expect.stringContaining('200') },
      { code: 'TOO_LARGE', message: expect.stringContaining('5,000,000 values') },
    ],
  });
  expect((await sessionOf(server, 'marked')).coverage.unreadableRecords).toBe(2);
});
