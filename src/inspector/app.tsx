import { QueryClientProvider } from '@tanstack/preact-query';
import type { FunctionComponent, VNode } from 'preact';
import { useEffect, useErrorBoundary, useLayoutEffect, useMemo, useRef, useState } from 'preact/hooks';
import { forgetToken, useAccess } from './api/access.js';
import { createClient } from './api/policy.js';
import { CostsView } from './costs/costs-view.js';
import { TaskView } from './costs/task-view.js';
import { DelayNotice } from './parts/delay-notice.js';
import { Empty, Heading } from './parts/layout.js';
import { PerformanceView } from './performance/performance-view.js';
import { go, href, type Route, useRoute, type ViewProps } from './route.js';
import { rangeOf, today } from './scope.js';
import { SessionView } from './trace/session-view.js';
import { TurnView } from './trace/turn-view.js';
import { FailuresView } from './views/failures.js';
import { FindView } from './views/find.js';
import { SessionsView } from './views/sessions.js';
import { TokenPrompt } from './views/token-prompt.js';
import { TurnsView } from './views/turns.js';

const SECTIONS = { sessions: 'Sessions', costs: 'Costs', performance: 'Performance', failures: 'Failures' };

const VIEWS = new Map<string, [View: FunctionComponent<ViewProps>, section?: keyof typeof SECTIONS]>([
  ['sessions', [SessionsView, 'sessions']],
  ['session', [SessionView, 'sessions']],
  ['turn', [TurnView, 'sessions']],
  ['costs', [CostsView, 'costs']],
  ['task', [TaskView, 'costs']],
  ['performance', [PerformanceView, 'performance']],
  ['failures', [FailuresView, 'failures']],
  ['turns', [TurnsView, 'failures']],
  ['find', [FindView]],
]);

const NoSuchView = (): VNode => (
  <>
    <Heading title="No such page" />
    <Empty>
      <a href={href('sessions')}>See the sessions</a>
    </Empty>
  </>
);

function GoToId(): VNode {
  const submit = (event: SubmitEvent): void => {
    event.preventDefault();
    const form = event.currentTarget as HTMLFormElement;
    go(href('find', { id: String(new FormData(form).get('wanted')) }));
    form.reset();
  };
  return (
    <form class="go-to" onSubmit={submit}>
      <input
        name="wanted"
        type="search"
        required
        aria-label="Search"
        placeholder="Session, turn, trace, task, customer"
      />
    </form>
  );
}

/** Without this, a fault in drawing would leave the last view's figures under the next one's heading. */
function Guarded({ View, route }: ViewProps & { View: FunctionComponent<ViewProps> }): VNode {
  const [error, reset] = useErrorBoundary();
  useLayoutEffect(reset, [route]);
  return error ? <Empty>This view could not be drawn: {String(error)}</Empty> : <View route={route} />;
}

const pageOf = ({ view, params }: Route): string => `${view} ${params.id}`;

/** Draws again when the day changes, since "Today" then means another. */
function useToday(): void {
  const [, setDay] = useState(today);
  useEffect(() => {
    const timer = setInterval(() => setDay(today()), 1000);
    return () => clearInterval(timer);
  }, []);
}

export function App(): VNode {
  useToday();
  const route = useRoute();
  const access = useAccess();
  const client = useMemo(() => createClient({ token: access.token }), [access.token]);
  const [View, section] = VIEWS.get(route.view) ?? [NoSuchView];
  const main = useRef<HTMLElement>(null);
  const shown = useRef(pageOf(route));

  // A new page starts at its top, for the keyboard too. A changed filter keeps its place.
  useLayoutEffect(() => {
    if (shown.current === pageOf(route)) return;
    shown.current = pageOf(route);
    scrollTo(0, 0);
    main.current?.focus({ preventScroll: true });
  }, [route]);

  return (
    <QueryClientProvider client={client}>
      <header class="top">
        <a class="brand" href={href('sessions')}>
          <img src="inspector/icon.svg" alt="" width="20" height="20" />
          turnledger
        </a>
        <nav aria-label="Views">
          {Object.entries(SECTIONS).map(([view, label]) => (
            <a key={view} href={href(view, rangeOf(route.params))} aria-current={view === section ? 'page' : undefined}>
              {label}
            </a>
          ))}
        </nav>
        <GoToId />
        {access.token && !access.refusal && (
          <button type="button" onClick={forgetToken}>
            Forget token
          </button>
        )}
      </header>
      <main ref={main} tabIndex={-1}>
        {access.refusal ? (
          <TokenPrompt access={access} />
        ) : (
          <Guarded key={`${pageOf(route)} ${access.token}`} View={View} route={route} />
        )}
      </main>
      <DelayNotice />
    </QueryClientProvider>
  );
}
