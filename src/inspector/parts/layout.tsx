import type { ComponentChildren, VNode } from 'preact';
import { useEffect } from 'preact/hooks';
import type { Loaded } from '../api/use-query.ts';

interface Parent {
  children?: ComponentChildren;
}

export const QueryLink = ({ link }: { link: string }): VNode => (
  // biome-ignore lint/security/noBlankTarget: only as its opener does this tab pass on its token to a page of our own.
  <a class="query-link" href={link} target="_blank" rel="opener">
    Open in GraphiQL
  </a>
);

export function Heading(props: Parent & { title: string; above?: ComponentChildren; link?: string }): VNode {
  useEffect(() => {
    document.title = `${props.title} · turnledger`;
  }, [props.title]);
  return (
    <div class="heading">
      {props.above && <p class="above">{props.above}</p>}
      <h1>{props.title}</h1>
      {props.children}
      {props.link && <QueryLink link={props.link} />}
    </div>
  );
}

export const Section = (props: Parent & { title: string; tools?: ComponentChildren; link?: string }): VNode => (
  <section aria-label={props.title}>
    <div class="heading">
      <h2>{props.title}</h2>
      {props.tools}
      {props.link && <QueryLink link={props.link} />}
    </div>
    {props.children}
  </section>
);

export const Empty = ({ children }: Parent): VNode => <div class="card empty">{children}</div>;

export const Notice = ({ children }: Parent): VNode => (
  <div class="notice" role="note">
    {children}
  </div>
);

export const Stats = ({ children }: Parent): VNode => <dl class="card stats">{children}</dl>;

export const Stat = ({ label, note, children }: Parent & { label: string; note?: ComponentChildren }): VNode => (
  <div>
    <dt>{label}</dt>
    <dd class="figure">{children}</dd>
    {note ? <dd class="muted">{note}</dd> : null}
  </div>
);

/** Shows an answer once it has come, or why it was refused. `DelayNotice` speaks for one that is late or old. */
export function Await<Data>({
  from,
  children,
}: {
  from: Loaded<Data>;
  children(data: Data): ComponentChildren;
}): VNode {
  if (from.data !== undefined) {
    return (
      <div class="answer" aria-busy={from.isPrevious}>
        {children(from.data)}
      </div>
    );
  }
  if (!from.error) return <output class="loading">Loading…</output>;
  return (
    <div class="notice bad" role="alert">
      {from.error}
    </div>
  );
}
