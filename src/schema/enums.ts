import type { EnumRef } from '@pothos/core';
import { builder, type SchemaTypes } from './builder.ts';

/** An enum whose values are their own names, each with its description. */
export function describedEnum<Value extends string>(
  name: string,
  description: string,
  values: Record<Value, string>,
): EnumRef<SchemaTypes, Value> {
  const configs = Object.entries<string>(values).map(([value, meaning]) => [value, { value, description: meaning }]);
  return builder.enumType(name, { description, values: Object.fromEntries(configs) }) as unknown as EnumRef<
    SchemaTypes,
    Value
  >;
}
