import * as tanstack from '@tanstack/preact-query';
import { useEffect, useMemo, useRef } from 'preact/hooks';
import type { NextPageFragment } from '../documents.generated.ts';
import { type Caller, type Document, graphiqlLink, Outage, request } from './request.ts';

export interface Loaded<Data, Variables = unknown> {
  /** Stays while it is refreshed, and when a refresh fails. */
  data?: Data;
  /** Why the server refused the request. */
  error?: string;
  /** Whether `data` still answers the variables before these. See `keepPrevious`. */
  isPrevious: boolean;
  /** Those that `data` answers. */
  variables: Variables;
  /** Opens the query in GraphiQL. */
  link: string;
  refresh(): void;
}

interface Options {
  /** For what is not needed yet. */
  paused?: boolean;
  /** For what puts no figures in sight, and so needs no refreshing. */
  once?: boolean;
  /** Keeps the last answer, which `Await` dims, until new variables have theirs. For controls that stand inside it. */
  keepPrevious?: boolean;
}

const optionsOf = ({ paused, once, keepPrevious }: Options) => ({
  enabled: !paused,
  ...(once && { refetchInterval: false as const }),
  placeholderData: keepPrevious ? tanstack.keepPreviousData : undefined,
});

function useLoaded<Data, Variables>(
  { failureReason, isPlaceholderData, isEnabled, refetch }: tanstack.UseQueryResult | tanstack.UseInfiniteQueryResult,
  data: Data | undefined,
  document: Document<unknown, Variables>,
  variables: Variables,
): Loaded<Data, Variables> {
  const answered = useRef(variables);
  if (!isPlaceholderData) answered.current = variables;
  return {
    data: isPlaceholderData && failureReason ? undefined : data,
    error: failureReason instanceof Outage ? undefined : failureReason?.message,
    isPrevious: isPlaceholderData,
    variables: answered.current,
    link: graphiqlLink(document, variables),
    refresh: () => void (isEnabled && refetch({ cancelRefetch: false })),
  };
}

/** One request, and so one moment of the store: figures that are shown together belong in one document. */
export function useQuery<Result, Variables>(
  document: Document<Result, Variables>,
  variables: NoInfer<Variables>,
  options: Options = {},
): Loaded<Result, Variables> {
  const query = tanstack.useQuery<Result>({
    ...optionsOf(options),
    queryKey: [String(document), variables],
    queryFn: ({ meta, signal }) => request(meta as Caller, document, variables, signal),
  });
  return useLoaded(query, query.data, document, variables);
}

/** Refreshes at once when another answer shows that this one has changed. */
export function useRefreshOn({ refresh }: Loaded<unknown>, version: string): void {
  const seen = useRef(version);
  useEffect(() => {
    if (seen.current !== version) refresh();
    seen.current = version;
  }, [version]);
}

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
  hasMore: boolean;
}

export interface Paged<Result, Item, Variables = unknown> extends Loaded<List<Result, Item>, Variables> {
  more(): void;
}

interface PageOptions extends Options {
  /** Every page, without waiting for `more`. */
  all?: boolean;
  cursorName?: 'after' | 'before';
}

/** A refresh reads all the pages so far, and replaces them together. */
export function usePages<Result, Variables, Item>(
  document: Document<Result, Variables>,
  variables: NoInfer<Variables>,
  pick: (result: Result) => Connection<Item> | undefined,
  { all, cursorName = 'after', ...options }: PageOptions = {},
): Paged<Result, Item, Variables> {
  const nextCursor = (result: Result): string | null => {
    const pageInfo = pick(result)?.pageInfo;
    return pageInfo?.hasNextPage ? pageInfo.endCursor : null;
  };
  const query = tanstack.useInfiniteQuery({
    ...optionsOf(options),
    queryKey: [String(document), variables, 'pages'],
    queryFn: ({ meta, signal, pageParam }) =>
      request(meta as Caller, document, { ...variables, [cursorName]: pageParam }, signal),
    initialPageParam: null as string | null,
    getNextPageParam: nextCursor,
  });
  const pages = query.data?.pages;
  const list = useMemo(() => {
    if (!pages) return undefined;
    const head = pages[0] as Result;
    const items = pages.flatMap((page) => pick(page)?.nodes ?? []);
    return {
      head,
      items,
      totalCount: pick(head)?.totalCount ?? 0,
      hasMore: nextCursor(pages.at(-1) as Result) !== null,
    };
  }, [pages]);
  const more = (): void => {
    if (list?.hasMore && !query.isPlaceholderData && !query.isFetchingNextPage) void query.fetchNextPage();
  };
  useEffect(() => {
    if (all) more();
  }, [list, query.isPlaceholderData, query.isFetchingNextPage]);
  return { ...useLoaded(query, list, document, variables), more };
}
