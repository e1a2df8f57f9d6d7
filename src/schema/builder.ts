import SchemaBuilder from '@pothos/core';
import ZodPlugin from '@pothos/plugin-zod';
import type { Instant } from '../model/instant.ts';
import type { Money } from '../model/money.ts';
import type { Context } from '../resolvers/context.ts';
import { badArgument } from '../resolvers/errors.ts';

export interface Types {
  Context: Context;
  DefaultFieldNullability: false;
  Scalars: {
    ID: { Input: string; Output: string };
    DateTime: { Input: Instant; Output: Instant };
    /** Rates are kept as text. */
    Decimal: { Input: Money; Output: Money | string };
    SafeInt: { Input: number; Output: number };
    JSON: { Input: unknown; Output: unknown };
  };
}

export type SchemaTypes = PothosSchemaTypes.ExtendDefaultTypes<Types>;

export const builder = new SchemaBuilder<Types>({
  plugins: [ZodPlugin],
  defaultFieldNullability: false,
  zod: {
    validationError: ({ issues: [issue] }) =>
      badArgument(issue?.path.join('.') || 'arguments', issue?.message ?? 'are not valid'),
  },
});

builder.queryType({ description: 'Reads. All the fields of one request see the store at the same moment.' });
builder.subscriptionType({ description: 'Over server-sent events. Each event sees the store at a moment of its own.' });
builder.mutationType({ description: 'Writes. A reply of success means committed.' });
