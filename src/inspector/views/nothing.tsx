import type { ComponentChildren, VNode } from 'preact';
import { hiddenSpansText } from '../../display/hidden-spans.js';
import { currentToken } from '../api/access.js';
import { useQuery } from '../api/use-query.js';
import {
  HiddenSpansDocument,
  type HiddenSpansQuery,
  StoreContentsDocument,
  type StoreContentsQuery,
} from '../documents.generated.js';
import { Await, Empty } from '../parts/layout.js';
import { href } from '../route.js';

const isEmpty = ({ sessions, usageReport }: StoreContentsQuery): boolean =>
  sessions.nodes.length === 0 && usageReport.total.requests === 0;

function Hidden({ spans, scopes }: HiddenSpansQuery['hiddenSpans']): VNode {
  return (
    <>
      <h2>Spans have arrived, but there is nothing to show</h2>
      <p>{hiddenSpansText(spans)}</p>
      {scopes.length > 0 && (
        <p>
          They come mostly from <bdi>{scopes.join(', ')}</bdi>.
        </p>
      )}
      <p class="muted">
        Add an instrumentation of your model's client or agent framework, and its traces will appear here.
      </p>
    </>
  );
}

function FirstData(): VNode {
  const hidden = useQuery(HiddenSpansDocument, {}).data?.hiddenSpans;
  const server = new URL('.', location.href).href.replace(/\/$/, '');
  return (
    <div class="card first-data">
      {hidden?.spans ? (
        <Hidden {...hidden} />
      ) : (
        <>
          <h2>Nothing is stored yet</h2>
          <p class="muted">Send some records, and they will appear here.</p>
        </>
      )}
      <h3>From an agent with OpenTelemetry</h3>
      <pre>export OTEL_EXPORTER_OTLP_TRACES_ENDPOINT={server}/v1/traces</pre>
      <h3>From a file of events, attempts, receipts or spans</h3>
      <pre>turnledger import ledger.jsonl --url {server}</pre>
      <h3>Over HTTP</h3>
      <pre>curl {server}/v1/ledger -H 'content-type: application/x-ndjson' --data-binary @ledger.jsonl</pre>
      {currentToken() && (
        <p>
          Each also needs a token with write access, sent as <code>Authorization: Bearer TOKEN</code>.
        </p>
      )}
      <h3>Or look around sample data first</h3>
      <pre>turnledger serve --demo --port 4001</pre>
    </div>
  );
}

/** In place of an empty list: tells a filter that matches nothing from a store that holds nothing. */
export function Nothing({ children }: { children: ComponentChildren }): VNode {
  const contents = useQuery(StoreContentsDocument, {});
  const empty = contents.data && isEmpty(contents.data);
  return (
    <Await from={contents}>
      {({ sessions }) =>
        empty ? (
          <FirstData />
        ) : (
          <Empty>
            <p>{children}</p>
            {sessions.nodes.length === 0 && (
              <p>
                The store holds only a gateway's receipts.{' '}
                <a href={href('costs', { meter: 'RECEIPTS', days: 'all' })}>See what they cost</a>
              </p>
            )}
          </Empty>
        )
      }
    </Await>
  );
}
