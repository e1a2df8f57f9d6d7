// How any one setting is read.
import * as z from 'zod';
import { UsageError } from './errors.ts';

export type Flags = Record<string, unknown>;

export const variableOf = (name: string): string => `TURNLEDGER_${name.replace(/[A-Z]/g, '_$&').toUpperCase()}`;
const flagOf = (name: string): string => `--${name.replace(/[A-Z]/g, '-$&').toLowerCase()}`;

/** A flag wins over its variable, and an empty variable is unset. An error never quotes the value: it may be a secret. */
export function setting<Value>(flags: Flags, name: string, schema: z.ZodType<Value>): Value {
  const variable = variableOf(name);
  const result = schema.safeParse(flags[name] ?? (process.env[variable] || undefined));
  if (result.success) return result.data;
  const place = flags[name] === undefined ? variable : `${flagOf(name)} (${variable})`;
  throw new UsageError(`${place} ${result.error.issues[0]?.message}.`);
}

const onOrOff = z.union([z.boolean(), z.stringbool()], 'must be true or false').default(false);

export const isOn = (flags: Flags, name: string): boolean => setting(flags, name, onOrOff);

export const textSetting = (flags: Flags, name: string): string | undefined =>
  setting(flags, name, z.string().min(1, 'must not be empty').optional());

export const commaList = <Item>(item: z.ZodType<Item, string>): z.ZodType<Item[]> =>
  z
    .string()
    .transform((text) => text.split(',').flatMap((part) => part.trim() || []))
    .pipe(z.array(item).min(1, 'is set but lists nothing'))
    .default([]);

export const wholeNumber = (least: number, most: number): z.ZodType<number> => {
  const rule = `must be a whole number from ${least} to ${most}`;
  return z.string().regex(/^\d+$/, rule).transform(Number).pipe(z.number().min(least, rule).max(most, rule));
};
