import { GraphQLError } from 'graphql';
import { AMOUNT_RULE, ISO_RULE } from '../ledger/fields.js';
import { formatInstant, parseInstant } from '../ledger/instant.js';
import { formatMoney, parseMoney } from '../ledger/money.js';
import { builder } from './builder.js';

function refuse(type: string, rule: string): never {
  throw new GraphQLError(`${type} ${rule}.`, { extensions: { code: 'BAD_USER_INPUT' } });
}

builder.scalarType('DateTime', {
  description:
    'RFC 3339 in UTC, with three fraction digits, or six where the instant has microseconds. Input may have any offset.',
  serialize: formatInstant,
  parseValue: (value) => (typeof value === 'string' ? parseInstant(value) : null) ?? refuse('DateTime', ISO_RULE),
});

const parseDecimal = (value: unknown): bigint =>
  (typeof value === 'string' || typeof value === 'number' ? parseMoney(value) : null) ?? refuse('Decimal', AMOUNT_RULE);

builder.scalarType('Decimal', {
  description: 'An exact amount as a string in plain notation, with no trailing zeros: 0, 0.000001, 12.5.',
  serialize: (amount) => (typeof amount === 'string' ? amount : formatMoney(amount)),
  parseValue: parseDecimal,
  parseLiteral: (node) => parseDecimal('value' in node ? node.value : undefined),
});

const safeInteger = (value: unknown): number =>
  Number.isSafeInteger(value) ? (value as number) : refuse('SafeInt', 'must be an integer up to 2^53 - 1');

builder.scalarType('SafeInt', {
  description: 'A JSON integer up to 2^53 - 1. Token sums outgrow Int.',
  serialize: safeInteger,
  parseValue: safeInteger,
});

builder.scalarType('JSON', {
  description: 'Any JSON value.',
  serialize: (value) => value,
  parseValue: (value) => value,
});
