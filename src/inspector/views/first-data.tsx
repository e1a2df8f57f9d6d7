import type { VNode } from 'preact';
import { useMemo } from 'preact/hooks';
import { hiddenSpansText } from '../../display/hidden-spans.ts';
import { currentToken } from '../api/access.ts';
import { useQuery } from '../api/use-query.ts';
import { HiddenSpansDocument, type HiddenSpansQuery } from '../documents.generated.ts';
import { currentProject } from '../route.ts';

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

/** A turn that has just ended, so that every time range holds it. */
function sampleTurn(): string {
  const turn = { sessionId: 'hello', turnId: 'turn-1' };
  const at = (msAgo: number): string => new Date(Date.now() - msAgo).toISOString();
  const call = {
    requestId: 'r1',
    model: 'gpt-4o',
    startedAt: at(900),
    latencyMs: 850,
    inputTokens: 800,
    outputTokens: 80,
  };
  const end = { id: 'end', ts: at(0), status: 'completed' };
  return [call, end].map((record) => JSON.stringify({ ...turn, ...record })).join('\n');
}

/** How to send records. It names no command of the package, which a clone does not put on the path. */
export function FirstData(): VNode {
  const hidden = useQuery(HiddenSpansDocument, {}).data?.hiddenSpans;
  const records = useMemo(sampleTurn, []);
  const server = new URL('.', location.href).href.replace(/\/$/, '');
  const token = currentToken();
  const project = currentProject();
  const headers = Object.entries({
    ...(token && { Authorization: 'Bearer $TOKEN' }),
    ...(project && { 'X-Turnledger-Project': project }),
  });
  const curl = [
    `curl '${server}/v1/ledger'`,
    ...[['Content-Type', 'application/x-ndjson'], ...headers].map(([name, value]) => `-H "${name}: ${value}"`),
  ].join(' ');
  const exports = [
    `export OTEL_EXPORTER_OTLP_TRACES_ENDPOINT='${server}/v1/traces'`,
    headers.length > 0 &&
      `export OTEL_EXPORTER_OTLP_TRACES_HEADERS="${headers.map((pair) => pair.join('=').replace(' ', '%20'))}"`,
  ];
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
      {token && (
        <p>
          First set <code>TOKEN</code> in your shell to a token with write access.
        </p>
      )}
      <h3>Try one turn: paste this into a shell</h3>
      <pre>{`${curl} --data-binary @- <<'EOF'\n${records}\nEOF`}</pre>
      <h3>From an agent with OpenTelemetry</h3>
      <pre>{exports.filter(Boolean).join('\n')}</pre>
      <h3>From a file of events, attempts, receipts or spans</h3>
      <pre>{curl} --data-binary @ledger.jsonl</pre>
      <p class="muted">
        The README tells how to import the transcripts of Claude Code and Codex. To look around sample data first, start
        the server with <code>--demo</code>.
      </p>
    </div>
  );
}
