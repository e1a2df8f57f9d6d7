import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { ObjectLines } from '../../src/sources/json/object-lines.ts';

const object = fc.record({ text: fc.string({ unit: 'grapheme' }), inner: fc.record({ count: fc.nat() }) });
const line = fc.oneof(
  object.map((value) => ({ text: JSON.stringify(value), value })),
  object.map((value) => ({ text: JSON.stringify(value).slice(0, -1), value: null })),
  fc.constantFrom('[', '{', '"', '[{}]', 'null').map((text) => ({ text, value: null })),
  fc.constant({ text: ' ', value: undefined }),
);

test('a file gives each of its lines once, wherever its growth pauses', async () => {
  const property = fc.property(fc.array(line), fc.constantFrom('\n', '\r\n'), fc.array(fc.nat()), (all, end, cuts) => {
    const bytes = Buffer.from(all.map(({ text }) => text + end).join(''));
    const sizes = [...cuts.map((cut) => cut % (bytes.length + 1)).sort((left, right) => left - right), bytes.length];
    const lines = new ObjectLines();
    const read = sizes.flatMap((size) => {
      const fresh = bytes.subarray(lines.offset, size);
      return [...lines.push(fresh.subarray(0, 7)), ...lines.push(fresh.subarray(7)), ...lines.pause()];
    });
    expect(read).toEqual(all.flatMap(({ value }, index) => (value === undefined ? [] : { line: index + 1, value })));
  });
  await fc.assert(property, { seed: 1, numRuns: 500 });
});

test.each([
  ['{"a":1}{"b":"}{"}', [{ a: 1 }, { b: '}{' }]],
  ['{"a":"}{\\"b"}', [{ a: '}{"b' }]],
  ['{"a":1}{"b":', [null]],
  ['{"a":{"c":1}{"b":2}', [null]],
])('the line %s holds %j', (text, values) => {
  expect([...new ObjectLines().push(Buffer.from(`${text}\n`))]).toEqual(values.map((value) => ({ line: 1, value })));
});
