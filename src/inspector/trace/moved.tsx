import type { ComponentChildren, VNode } from 'preact';
import { useEffect } from 'preact/hooks';
import { useQuery } from '../api/use-query.ts';
import { TurnsOfRunDocument, type TurnsOfRunQuery } from '../documents.generated.ts';
import { Await, Empty } from '../parts/layout.tsx';
import { go } from '../route.ts';

export type RunTurn = TurnsOfRunQuery['turns']['nodes'][number];

interface MovedProps {
  runId: string;
  linkTo(turn: RunTurn): { label: string; href: string };
  /** For a run that has no turn. */
  children: ComponentChildren;
}

/** A trace is a session of its own only until a span names one, often its last. This follows it there. */
export function Moved({ runId, linkTo, children }: MovedProps): VNode {
  const loaded = useQuery(TurnsOfRunDocument, { runId });
  const labels = new Map(loaded.data?.turns.nodes.map(linkTo).map(({ label, href }) => [href, label]));
  const [only] = labels.size === 1 ? labels.keys() : [];
  useEffect(() => {
    if (only) go(only, { replace: true });
  }, [only]);
  return (
    <Await from={loaded}>
      {() => (
        <Empty>
          {labels.size === 0 ? children : 'This trace is now part of:'}
          {[...labels].map(([href, label]) => (
            <p key={href}>
              <a href={href}>{label}</a>
            </p>
          ))}
        </Empty>
      )}
    </Await>
  );
}
