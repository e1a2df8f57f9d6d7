import type { ObjectRef, OutputType } from '@pothos/core';
import type { Page } from '../resolvers/paging.ts';
import { builder, type SchemaTypes } from './builder.ts';

function cursorAt(page: Page<unknown>, index: number): string | null {
  const item = page.items.at(index);
  return item === undefined ? null : page.cursorOf(item);
}

const PageInfoRef = builder.objectRef<Page<unknown>>('PageInfo').implement({
  description: 'Where a page stands in its list.',
  fields: (t) => ({
    hasNextPage: t.exposeBoolean('hasNextPage', {
      description: 'Items follow this page, or it was cut off by `before`.',
    }),
    hasPreviousPage: t.exposeBoolean('hasPreviousPage', {
      description: 'Items precede this page, or it was cut off by `after`.',
    }),
    startCursor: t.string({
      nullable: true,
      description: "The first item's cursor. Null on an empty page.",
      resolve: (page) => cursorAt(page, 0),
    }),
    endCursor: t.string({
      nullable: true,
      description: "The last item's cursor. Null on an empty page.",
      resolve: (page) => cursorAt(page, -1),
    }),
  }),
});

export function connectionOf<Item>(
  name: string,
  nodeType: OutputType<SchemaTypes>,
  plural: string,
): ObjectRef<SchemaTypes, Page<Item>> {
  const type = nodeType as ObjectRef<SchemaTypes, unknown>;
  const edgeRef = builder.objectRef<{ page: Page<unknown>; node: unknown }>(`${name}Edge`).implement({
    description: `One of the ${plural} of a page, with its cursor.`,
    fields: (t) => ({
      cursor: t.string({
        description: 'Opaque. Valid for this list in this order.',
        resolve: ({ page, node }) => page.cursorOf(node),
      }),
      node: t.field({ type, description: 'The item.', resolve: (edge) => edge.node }),
    }),
  });
  const connectionRef = builder.objectRef<Page<unknown>>(`${name}Connection`).implement({
    description: `A page of ${plural}.`,
    fields: (t) => ({
      edges: t.field({
        type: [edgeRef],
        description: "The page's items with their cursors.",
        resolve: (page, _args, context) => context.nodes.spendOn(page.items).map((node) => ({ page, node })),
      }),
      nodes: t.field({
        type: [type],
        description: "The page's items.",
        resolve: (page, _args, context) => context.nodes.spendOn(page.items),
      }),
      pageInfo: t.field({ type: PageInfoRef, description: 'How to get the next page.', resolve: (page) => page }),
      totalCount: t.int({ description: 'How many items match, on all pages.', resolve: (page) => page.count() }),
    }),
  });
  return connectionRef as ObjectRef<SchemaTypes, Page<Item>>;
}
