import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { costFigure, costNote } from '../../src/display/cost.ts';
import { roundedDollars } from '../../src/display/rounding.ts';
import { formatMoney, parseMoney } from '../../src/model/money.ts';

test.each([
  ['0', '$0.00', '$0.00', '$0.00'],
  ['0.5', '$0.50', '$0.50', '$0.50'],
  ['0.22625', '$0.2262', '$0.2263', '$0.2263'],
  ['0.99999', '$0.9999', '$1.00', '$1.00'],
  ['1.005', '$1.00', '$1.01', '$1.01'],
  ['0.0000452', '$0.000045', '$0.000045', '$0.000046'],
  ['0.000000000012', '$0.00000000001', '<$0.000001', '$0.00000000002'],
  ['12345.678901234567', '$12,345.67', '$12,345.68', '$12,345.68'],
  ['123456789.123456789012', '$123.45M', '$123.46M', '$123.46M'],
  ['-0.00001234', '-$0.000013', '-$0.000012', '-$0.000012'],
])('%s reads %s rounded down, %s to the nearest and %s up', (decimal, ...readings) => {
  expect(['floor', 'halfExpand', 'ceil'].map((way) => roundedDollars(decimal, way))).toEqual(readings);
});

test('a rounded bound still holds, and is zero only if the amount is', async () => {
  const read = (text) => parseMoney(text.replace(/[$,]/g, '').replace('M', 'e6'));
  const amounts = fc.integer({ min: 0, max: 20 }).chain((digits) => fc.bigInt(1n, 10n ** BigInt(digits)));
  await fc.assert(
    fc.property(amounts, (amount) => {
      const [down, up] = ['floor', 'ceil'].map((way) => read(roundedDollars(formatMoney(amount), way)));
      expect(down > 0n && down <= amount && amount <= up).toBe(true);
    }),
    { numRuns: 2000 },
  );
});

test('"at least" rounds down, and a range outwards', () => {
  const cost = { usd: '1.999', atLeastUsd: '1.999', atMostUsd: null, reasons: [], unboundedParts: 1 };
  expect(costFigure({ ...cost, certainty: 'FLOOR' }, roundedDollars).text).toBe('$1.99');
  expect(costNote({ ...cost, certainty: 'ESTIMATE', atMostUsd: '2.001' }, undefined, roundedDollars)).toBe(
    '$1.99 to $2.01',
  );
});
