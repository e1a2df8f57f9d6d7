import { GraphQLError, type ValueNode } from 'graphql';
import { AMOUNT_RULE, ISO_RULE } from '../model/fields.ts';
import { formatInstant, parseInstant } from '../model/instant.ts';
import { formatMoney, parseMoney } from '../model/money.ts';
import { builder } from './builder.ts';

/** A variable is named by whoever coerces it. A literal's name is the token before its colon. */
function refuse(type: string, rule: string, literal?: ValueNode): never {
  const argument = literal?.loc?.startToken.prev?.prev?.value;
  const message = `${argument ? `${argument}: ` : ''}${type} ${rule}.`;
  throw new GraphQLError(message, { nodes: literal, extensions: { code: 'BAD_USER_INPUT', argument } });
}

const textOf = (literal: ValueNode): unknown => ('value' in literal ? literal.value : undefined);

const parseDateTime = (value: unknown, literal?: ValueNode): bigint =>
  (typeof value === 'string' ? (parseInstant(value) ?? parseInstant(`${value}T00:00`)) : null) ??
  refuse('DateTime', ISO_RULE, literal);

builder.scalarType('DateTime', {
  description:
    'RFC 3339 in UTC, with three fraction digits, or six where the instant has microseconds. Input may have any offset, and a date alone is its first moment in UTC.',
  serialize: formatInstant,
  parseValue: (value) => parseDateTime(value),
  parseLiteral: (node) => parseDateTime(textOf(node), node),
});

const parseDecimal = (value: unknown, literal?: ValueNode): bigint =>
  (typeof value === 'string' || typeof value === 'number' ? parseMoney(value) : null) ??
  refuse('Decimal', AMOUNT_RULE, literal);

builder.scalarType('Decimal', {
  description: 'An exact amount as a string in plain notation, with no trailing zeros: 0, 0.000001, 12.5.',
  serialize: (amount) => {
    if (typeof amount === 'string') return amount;
    return amount < 0n ? `-${formatMoney(-amount)}` : formatMoney(amount);
  },
  parseValue: (value) => parseDecimal(value),
  parseLiteral: (node) => parseDecimal(textOf(node), node),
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
