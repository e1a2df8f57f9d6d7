import { useRef, useState } from 'preact/hooks';
import type { NextPageFragment } from '../documents.generated.js';
import { type Document, graphiqlLink, request } from './request.js';
import { type Loaded, useLoad } from './use-load.js';

interface Connection<Item> {
  totalCount: number;
  pageInfo: NextPageFragment;
  nodes: Item[];
}

export interface List<Result, Item> {
  /** The reply that held the first page. */
  head: Result;
  items: Item[];
  totalCount: number;
  pages: number;
  next: string | null;
}

export interface Paged<Result, Item> extends Loaded<List<Result, Item>> {
  more(): void;
}

interface PageOptions {
  /** Every page, without waiting for `more`. */
  all?: boolean;
  /** A change loads the pages so far again. */
  version?: string;
  cursorName?: 'after' | 'before';
}

export function usePages<Result, Variables, Item>(
  document: Document<Result, Variables>,
  variables: NoInfer<Variables>,
  pick: (result: Result) => Connection<Item> | undefined,
  { all, version, cursorName = 'after' }: PageOptions = {},
): Paged<Result, Item> {
  const link = graphiqlLink(document, variables);
  const [asked, setAsked] = useState({ link, pages: 1 });
  const wanted = all ? Infinity : asked.link === link ? asked.pages : 1;
  const held = useRef<{ link: string; version?: string; list: List<Result, Item> }>(null);

  async function load(signal: AbortSignal, show: (list: List<Result, Item>) => void): Promise<List<Result, Item>> {
    const shown = held.current?.link === link ? held.current : undefined;
    let list = shown?.version === version ? shown?.list : undefined;
    while (!list || (list.next && list.pages < wanted)) {
      // A refresh replaces what is shown only once it is as long.
      if (list && !shown) show(list);
      const result: Result = await request(document, { ...variables, [cursorName]: list?.next }, signal);
      const page = pick(result);
      list = {
        head: list?.head ?? result,
        items: [...(list?.items ?? []), ...(page?.nodes ?? [])],
        totalCount: page?.totalCount ?? 0,
        pages: (list?.pages ?? 0) + 1,
        next: page?.pageInfo.hasNextPage ? page.pageInfo.endCursor : null,
      };
    }
    held.current = { link, version, list };
    return list;
  }

  const loaded = useLoad(link, load, { version: `${wanted} ${version}` });
  const retry = (): void => {
    held.current = null;
    loaded.retry();
  };
  return { ...loaded, retry, more: () => setAsked({ link, pages: (loaded.data?.pages ?? 0) + 1 }) };
}
