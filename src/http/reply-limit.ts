import {
  defaultFieldResolver,
  type FieldNode,
  type GraphQLField,
  type GraphQLResolveInfo,
  type GraphQLSchema,
  getNamedType,
  getNullableType,
  isIntrospectionType,
  isListType,
  isObjectType,
  Kind,
  type SelectionNode,
} from 'graphql';
import type { Context } from '../resolvers/context.ts';

// About what opening a page costs beside a plain field. Charging it ahead is what refuses a circular query quickly.
const FIELDS_PER_PAGE = 100;

const widths = new WeakMap<FieldNode, number>();

/** Has each list pay for its items times the fields asked of them: few rows can make a huge reply through aliases. */
export function withReplyLimit(schema: GraphQLSchema): GraphQLSchema {
  const allFields = Object.values(schema.getTypeMap()).flatMap((type) =>
    isObjectType(type) && !isIntrospectionType(type) ? Object.values(type.getFields()) : [],
  );
  const fields = allFields.filter((field) => isListType(getNullableType(field.type)));
  const pageNames = new Set(
    allFields.filter((field) => getNamedType(field.type).name.endsWith('Connection')).map((field) => field.name),
  );
  const opensPage = (node: FieldNode): boolean => node.selectionSet !== undefined && pageNames.has(node.name.value);
  const listNames = new Set(fields.map((field) => field.name));

  // A list inside the item pays for its own items.
  const widthOf = (selections: readonly SelectionNode[] = [], info: GraphQLResolveInfo): number =>
    selections.reduce((width, selection) => {
      if (selection.kind === Kind.FIELD && listNames.has(selection.name.value)) return width + 1;
      const inner = selection.kind === Kind.FRAGMENT_SPREAD ? info.fragments[selection.name.value] : selection;
      const own = selection.kind === Kind.FIELD ? (opensPage(selection) ? FIELDS_PER_PAGE : 1) : 0;
      return width + own + widthOf(inner?.selectionSet?.selections, info);
    }, 0);

  function pay(items: unknown, context: Context, info: GraphQLResolveInfo): unknown {
    if (!Array.isArray(items) || items.length === 0) return items;
    for (const node of info.fieldNodes) {
      const width = widths.get(node) ?? widthOf(node.selectionSet?.selections, info);
      widths.set(node, width);
      context.budgets.replyFields.spend(items.length * width);
    }
    return items;
  }

  for (const field of fields as GraphQLField<unknown, Context>[]) {
    const { resolve = defaultFieldResolver } = field;
    field.resolve = (source, args, context, info) => {
      const items = resolve(source, args, context, info);
      return items instanceof Promise ? items.then((ready) => pay(ready, context, info)) : pay(items, context, info);
    };
  }
  return schema;
}
