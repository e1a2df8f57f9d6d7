import type { VNode } from 'preact';
import { useEffect } from 'preact/hooks';
import { useQuery } from '../api/use-query.js';
import { FindDocument } from '../documents.generated.js';
import { Await, Empty, Heading } from '../parts/layout.js';
import { href, type ViewProps } from '../route.js';

export function FindView({ route }: ViewProps): VNode {
  const id = route.params.id ?? '';
  const found = useQuery(FindDocument, { id, taskId: id });
  const { session, turn, taskTransaction: task } = found.data ?? {};
  const views = Object.entries({ session, turn, task }).flatMap(([view, match]) => (match ? view : []));

  useEffect(() => {
    if (views.length === 1) location.replace(href(views[0] as string, { id }));
    // A pasted id often brings a space along, but an id may also end in one.
    else if (found.data && views.length === 0 && id !== id.trim()) location.replace(href('find', { id: id.trim() }));
  }, [found.data]);

  return (
    <>
      <Heading above="Go to" title={id} link={found.link} />
      <Await from={found}>
        {() => (
          <Empty>
            {views.length === 0 && 'No session, turn or task has this id. It must match whole, and case matters.'}
            {views.map((view) => (
              <p key={view}>
                <a href={href(view, { id })}>The {view} with this id</a>
              </p>
            ))}
          </Empty>
        )}
      </Await>
    </>
  );
}
