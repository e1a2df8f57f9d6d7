import { useEffect, useRef, useState } from 'preact/hooks';
import { type Document, graphiqlLink, request } from './request.js';

const POLL_MS = 2000;

export interface Loaded<Data> {
  /** Stays while it is refreshed, and when a refresh fails. */
  data?: Data;
  error?: string;
  retry(): void;
  /** Opens the query in GraphiQL. */
  link: string;
}

export interface LoadOptions<Data> {
  /** Whether to keep asking, given the last answer. */
  live?(data: Data): boolean;
  /** A change asks again. */
  version?: unknown;
  paused?: boolean;
}

/** `link` holds the query and its variables, so it is also the key: an answer is never shown under another. */
export function useLoad<Data>(
  link: string,
  load: (signal: AbortSignal, show: (data: Data) => void) => Promise<Data>,
  { live, version, paused }: LoadOptions<Data>,
): Loaded<Data> {
  const [state, setState] = useState<{ link: string; data?: Data; error?: string }>({ link });
  const [tries, setTries] = useState(0);
  // Changes may come faster than answers, so a load ends before a new version starts the next.
  const underWay = useRef<{ version: unknown }>(null);
  const target = underWay.current ? underWay.current.version : version;

  useEffect(() => {
    if (paused) return;
    const controller = new AbortController();
    const { signal } = controller;
    let timer: ReturnType<typeof setTimeout>;
    let latest = state.link === link ? state.data : undefined;
    const show = (data: Data | undefined, error?: string): void => {
      latest = data;
      if (!signal.aborted) setState({ link, data, error });
    };
    const run = async (): Promise<void> => {
      const mine = { version: target };
      underWay.current = mine;
      await load(signal, show)
        .finally(() => {
          if (underWay.current === mine) underWay.current = null;
        })
        .then(show, (error: Error) => show(latest, error.message));
      if (!signal.aborted && latest !== undefined && live?.(latest)) wait();
    };
    const wait = (): void => {
      timer = setTimeout(() => (document.hidden ? wait() : run()), POLL_MS);
    };
    void run();
    return () => {
      controller.abort();
      clearTimeout(timer);
    };
  }, [link, target, paused, tries]);

  return { ...(state.link === link && state), link, retry: () => setTries(tries + 1) };
}

export function useQuery<Result, Variables>(
  document: Document<Result, Variables>,
  variables: NoInfer<Variables>,
  options: LoadOptions<Result> = {},
): Loaded<Result> {
  return useLoad(graphiqlLink(document, variables), (signal) => request(document, variables, signal), options);
}

export const always = (): boolean => true;
