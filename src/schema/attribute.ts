import type { InputFieldBuilder, InputFieldRef } from '@pothos/core';
import * as z from 'zod';
import { type Attribute, cleanValue } from '../model/attributes.ts';
import { LIMITS } from '../model/limits.ts';
import { atMost, FILTER_TEXT } from './arguments.ts';
import { builder, type SchemaTypes } from './builder.ts';

export const AttributeRef = builder.objectRef<Attribute>('Attribute').implement({
  description: 'A label that a sender put on its records, such as `task_id` or `customer`.',
  fields: (t) => ({
    name: t.exposeString('name', { description: 'Up to 128 bytes.' }),
    value: t.exposeString('value', { description: 'Up to 1,024 bytes.' }),
  }),
});

export const AttributeInput = builder.inputType('AttributeInput', {
  description: 'An attribute to match or to set.',
  fields: (t) => ({
    name: t.string({
      required: true,
      validate: FILTER_TEXT,
      description: 'The name, such as `task_id`. In a filter, `user.id` also finds `user_id`.',
    }),
    value: t.string({
      required: true,
      validate: { schema: z.string().overwrite(cleanValue) },
      description: 'The whole value; case matters.',
    }),
  }),
});

export const EITHER_VALUE = 'Every name must match. Two values of one name mean either.';

export function attributesField(
  t: InputFieldBuilder<SchemaTypes, 'InputObject'>,
  description = 'All must match.',
): InputFieldRef<SchemaTypes, Attribute[] | null | undefined> {
  return t.field({ type: [AttributeInput], validate: atMost(LIMITS.attributes), description });
}
