// The types that a gateway can ask for by key.
import { isObject } from '../model/fields.ts';
import type { Context } from '../resolvers/context.ts';
import { badArgument } from '../resolvers/errors.ts';
import { loadSession } from '../resolvers/sessions.ts';
import { loadTask, loadTaskById } from '../resolvers/tasks.ts';
import { loadTurnById } from '../resolvers/turns.ts';

type Loaded = Promise<object | null>;

export interface EntityKey {
  fields: readonly string[];
  /** Takes the fields' values, in their order. */
  load(context: Context, ...values: string[]): Loaded;
}

export const ENTITY_KEYS: Record<string, readonly EntityKey[]> = {
  Session: [{ fields: ['id'], load: loadSession }],
  TaskTransaction: [
    { fields: ['id'], load: loadTaskById },
    {
      fields: ['taskId', 'attributeName'],
      load: (context, taskId, attributeName) => loadTask(context, { taskId, attributeName }, null),
    },
  ],
  Turn: [{ fields: ['id'], load: loadTurnById }],
};

/** `keysByType` has the names that the gateway knows. `_Any` lets every value through, so all are checked before any is loaded. */
export function loadEntities(
  context: Context,
  keysByType: ReadonlyMap<unknown, readonly EntityKey[]>,
  representations: unknown[],
): Loaded[] {
  const wanted = context.nodes.spendOn(representations).map((representation, index) => {
    const place = `representations.${index}`;
    const keys = isObject(representation) && keysByType.get(representation.__typename);
    if (!keys)
      throw badArgument(place, `must be an object whose __typename is one of ${[...keysByType.keys()].join(', ')}`);
    const key = keys.find(({ fields }) => fields.every((field) => typeof representation[field] === 'string'));
    if (!key) throw badArgument(place, 'must have the fields of a key, as strings');
    return {
      key,
      __typename: representation.__typename,
      values: key.fields.map((field) => representation[field] as string),
    };
  });
  return wanted.map(async ({ key, __typename, values }) => {
    const found = await key.load(context, ...values);
    return found && Object.assign(found, { __typename });
  });
}
