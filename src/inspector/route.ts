import { useLayoutEffect, useState } from 'preact/hooks';

export type Params = Record<string, string | undefined>;

/** What the fragment says: `#view?name=value`. Ids stay out of the path, and out of a proxy's log. */
export interface Route {
  view: string;
  params: Params;
}

export interface ViewProps {
  route: Route;
}

function currentRoute(): Route {
  const [, view, query] = /^#?([^?]*)(.*)$/s.exec(location.hash) ?? [];
  return { view: view || 'sessions', params: Object.fromEntries(new URLSearchParams(query)) };
}

export function href(view: string, params: Params = {}): string {
  const query = new URLSearchParams(
    Object.entries(params).filter((pair): pair is [string, string] => pair[1] !== undefined),
  ).toString();
  return query ? `#${view}?${query}` : `#${view}`;
}

/** The same view with some parameters changed, or removed by `undefined`. */
export const amended = ({ view, params }: Route, changes: Params): string => href(view, { ...params, ...changes });

/** With `replace`, Back does not return to the present URL. */
export function go(target: string, { replace = false } = {}): void {
  if (replace) location.replace(target);
  else location.assign(target);
}

export const change = (changes: Params, options?: { replace: boolean }): void =>
  go(amended(currentRoute(), changes), options);

export function useRoute(): Route {
  const [route, setRoute] = useState(currentRoute);
  useLayoutEffect(() => {
    const update = (): void => setRoute(currentRoute());
    addEventListener('hashchange', update);
    return () => removeEventListener('hashchange', update);
  }, []);
  return route;
}
