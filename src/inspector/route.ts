import { useLayoutEffect, useState } from 'preact/hooks';
import { notePlace, seekPlace, stopSeeking } from './place.ts';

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

export const currentProject = (): string | undefined => currentRoute().params.project;

/** The default project leaves the URL clean. */
export const projectParam = (name: string): string | undefined => (name === 'default' ? undefined : name);

/** A link stays in the present project unless `params` has one, or has `project: undefined`. */
export function href(view: string, params: Params = {}): string {
  const query = new URLSearchParams(
    Object.entries({ project: currentProject(), ...params }).filter(
      (pair): pair is [string, string] => pair[1] !== undefined,
    ),
  ).toString();
  return query ? `#${view}?${query}` : `#${view}`;
}

/** The same view with some parameters changed, or removed by `undefined`. */
export const amended = ({ view, params }: Route, changes: Params): string => href(view, { ...params, ...changes });

/** With `replace`, Back does not return to the present URL. */
export function go(target: string, { replace = false } = {}): void {
  const oldURL = location.href;
  if (new URL(target, oldURL).href === oldURL) return;
  // `location.assign` would tell of it only later, by when someone who types is a key further.
  history[replace ? 'replaceState' : 'pushState'](null, '', target);
  dispatchEvent(new HashChangeEvent('hashchange', { oldURL }));
}

export const change = (changes: Params, options?: { replace: boolean }): void =>
  go(amended(currentRoute(), changes), options);

export function useRoute(): Route {
  const [route, setRoute] = useState(currentRoute);
  useLayoutEffect(() => {
    // An entry of the history that bears the mark is one that the reader has come back to.
    const mark = (): void => history.replaceState('seen', '');
    const update = ({ oldURL }: HashChangeEvent): void => {
      notePlace(oldURL);
      if (history.state) seekPlace(location.href);
      else stopSeeking();
      mark();
      setRoute(currentRoute());
    };
    mark();
    addEventListener('hashchange', update);
    return () => removeEventListener('hashchange', update);
  }, []);
  return route;
}
