import * as z from 'zod';
import { readAttributes } from './attributes.ts';
import { instantFromMillis, parseInstant } from './instant.ts';
import { LIMITS } from './limits.ts';
import { formatMoney, parseMoney } from './money.ts';
import { cleanLabel, cleanMessage, isId } from './text.ts';

/** Converts a value, or fails with a fixed message: an error must never repeat a record's content. */
export function converted<Input, Output>(
  schema: z.ZodType<Input>,
  convert: (input: Input) => Output | null,
  message: string,
): z.ZodType<Output> {
  return schema.transform((input, context) => {
    const output = convert(input);
    if (output !== null) return output;
    context.issues.push({ code: 'custom', message, input: undefined });
    return z.NEVER;
  });
}

export const ID_RULE = `must be text of 1 to ${LIMITS.idBytes} bytes, without NUL or a lone surrogate`;
export const TOKENS_RULE = 'must be a whole number from 0 to below 10^12';
export const AMOUNT_RULE = 'must be a decimal amount from 0 to below 10^9';
export const ISO_RULE = 'must be an ISO 8601 date and time in the years 1970 to 9999';
const TIME_RULE = 'must be Unix milliseconds or ISO 8601, in the years 1970 to 9999';
const INT32_MAX = 2 ** 31 - 1;

export const isTokenCount = (count: number): boolean =>
  Number.isInteger(count) && count >= 0 && count < LIMITS.tokenCount;

export const id = z.string().refine(isId, ID_RULE);
export const label = z.string().overwrite(cleanLabel);
export const message = z.string().overwrite(cleanMessage);
export const tokens = z.number().refine(isTokenCount, TOKENS_RULE);
export const ordinal = z.int().min(0).max(INT32_MAX);
export const duration = z.number().min(0);
export const millis = converted(z.number(TIME_RULE), instantFromMillis, TIME_RULE);
export const isoInstant = converted(z.string(), parseInstant, ISO_RULE);
export const money = converted(z.union([z.string(), z.number()], AMOUNT_RULE), parseMoney, AMOUNT_RULE);

const knownRates = new Map<string | number, string>();

// A ledger repeats a handful of rates on every record.
function rateText(input: string | number): string | null {
  const known = knownRates.get(input);
  if (known !== undefined) return known;
  const amount = parseMoney(input);
  if (amount === null) return null;
  const text = formatMoney(amount);
  if (knownRates.size >= 1000) knownRates.clear();
  if (String(input).length < 40) knownRates.set(input, text);
  return text;
}

export const moneyText = converted(z.union([z.string(), z.number()], AMOUNT_RULE), rateText, AMOUNT_RULE);

export const attributes = z.unknown().transform((input, context) => {
  const read = readAttributes(input);
  if (typeof read !== 'string') return read;
  context.issues.push({ code: 'custom', message: read, input: undefined });
  return z.NEVER;
});

export const upper = <Text extends string>(text: Text): Uppercase<Text> => text.toUpperCase() as Uppercase<Text>;

/** A record that breaks a rule of its format. The message starts with the field at fault. */
export class Invalid {
  readonly message: string;

  constructor(field: string, cause: string) {
    this.message = field === '' ? cause : `${field}: ${cause}`;
  }
}

// On first use, so that a command pays only for the formats that it meets.
const compiled = new WeakMap<z.ZodType, z.ZodType>();

export function parseWith<Output>(schema: z.ZodType<Output>, input: unknown, under = ''): Output | Invalid {
  const result = (compiled.getOrInsertComputed(schema, () => z.compile(schema)) as typeof schema).safeParse(input);
  if (result.success) return result.data;
  const issue = result.error.issues[0] as z.core.$ZodIssue;
  const found = issue.path.reduce<unknown>((value, key) => (value as Record<PropertyKey, unknown>)?.[key], input);
  const cause = found === undefined || found === null ? 'is required' : issue.message.replace(/^Invalid \w+: /, '');
  return new Invalid([under, ...issue.path].filter((part) => part !== '').join('.'), cause);
}

export type JsonObject = Record<string, unknown>;

export const isObject = (value: unknown): value is JsonObject =>
  typeof value === 'object' && value !== null && !Array.isArray(value);
