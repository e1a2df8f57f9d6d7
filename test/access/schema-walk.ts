// Queries that between them ask for every field of a schema, so that a new field is tried without being listed.
import { getNamedType, isAbstractType, isEnumType, isLeafType, isRequiredArgument } from 'graphql';

const rotated = (items, by) => items.map((_, index) => items[(index + by) % items.length]);

/** Each type gets all its fields where it is first met, and its leaves elsewhere. `turn` varies where that is. */
export function selectionOf(schema, type, turn, met = new Set(), depth = 0) {
  if (isLeafType(type)) return '';
  if (isAbstractType(type)) {
    const parts = schema
      .getPossibleTypes(type)
      .map((each) => `... on ${each} ${selectionOf(schema, each, turn, met, depth)}`);
    return `{ ${parts.join(' ')} }`;
  }
  const isWhole = depth < 14 && (!met.has(type) || /^(Cost|.*Edge)$/.test(type.name));
  met.add(type);
  const fields = rotated(Object.values(type.getFields()), turn)
    .filter((field) => isWhole || isLeafType(getNamedType(field.type)))
    .map((field) => `${field.name} ${selectionOf(schema, getNamedType(field.type), turn, met, depth + 1)}`);
  return `{ __typename ${fields.join(' ')} }`;
}

/** The field with each combination of its arguments. One that is required must have values in `given`, by its name. */
export function callsOf(field, given) {
  return field.args
    .reduce(
      (calls, argument) => {
        const type = getNamedType(argument.type);
        const listed = given[type.name] ?? given[argument.name];
        const values = listed ?? (isEnumType(type) ? type.getValues().map(({ name }) => name) : []);
        if (values.length === 0 && isRequiredArgument(argument))
          throw new Error(`No values for ${field.name}(${argument.name})`);
        const choices = [
          ...values.map((value) => [`${argument.name}: ${value}`]),
          ...(isRequiredArgument(argument) ? [] : [[]]),
        ];
        return calls.flatMap((before) => choices.map((choice) => [...before, ...choice]));
      },
      [[]],
    )
    .map((args) => (args.length > 0 ? `${field.name}(${args.join(', ')})` : field.name));
}

/** Notes each field that a reply has, as `Type.field`, whatever its value. */
export function noteFields(value, seen) {
  if (typeof value !== 'object' || value === null) return;
  for (const [name, inner] of Object.entries(value)) {
    if (value.__typename) seen.add(`${value.__typename}.${name}`);
    noteFields(inner, seen);
  }
}
