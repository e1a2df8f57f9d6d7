import { QueryClientProvider, useQueryClient } from '@tanstack/preact-query';
import type { FunctionComponent, VNode } from 'preact';
import { useEffect, useErrorBoundary, useLayoutEffect, useMemo, useRef, useState } from 'preact/hooks';
import { useAccess } from './api/access.ts';
import { GrantContext, useGrant } from './api/grant.ts';
import { createClient } from './api/policy.ts';
import { CostsView } from './costs/costs-view.tsx';
import { TaskView } from './costs/task-view.tsx';
import { DelayNotice } from './parts/delay-notice.tsx';
import { Await, Empty, Heading } from './parts/layout.tsx';
import { PerformanceView } from './performance/performance-view.tsx';
import { href, type Route, useRoute, type ViewProps } from './route.ts';
import { today } from './scope.ts';
import { SessionView } from './trace/session-view.tsx';
import { TurnView } from './trace/turn-view.tsx';
import { FailuresView } from './views/failures.tsx';
import { FindView } from './views/find.tsx';
import { Navigation, type Section, Top } from './views/frame.tsx';
import { SessionsView } from './views/sessions.tsx';
import { TokenPrompt } from './views/token-prompt.tsx';
import { TurnsView } from './views/turns.tsx';

const VIEWS = new Map<string, [View: FunctionComponent<ViewProps>, section?: Section]>([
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

/** Without this, a fault in drawing would leave the last view's figures under the next one's heading. */
function Guarded({ View, route }: ViewProps & { View: FunctionComponent<ViewProps> }): VNode {
  const [error, reset] = useErrorBoundary();
  useLayoutEffect(reset, [route]);
  return error ? <Empty>This view could not be drawn: {String(error)}</Empty> : <View route={route} />;
}

const pageOf = ({ view, params }: Route): string => `${params.project} ${view} ${params.id}`;

/** Draws again when the day changes, since "Today" then means another. */
function useToday(): void {
  const [, setDay] = useState(today);
  useEffect(() => {
    const timer = setInterval(() => setDay(today()), 1000);
    return () => clearInterval(timer);
  }, []);
}

function Inspector({ token }: { token: string | null }): VNode {
  useToday();
  const route = useRoute();
  const grant = useGrant(route);
  const { project } = route.params;
  const client = useMemo(() => createClient({ token, project }), [token, project]);
  const [View, section] = VIEWS.get(route.view) ?? [NoSuchView];
  const main = useRef<HTMLElement>(null);
  const shown = useRef(pageOf(route));

  // A new page starts at its top, for the keyboard too. A changed filter keeps its place.
  useLayoutEffect(() => {
    if (shown.current === pageOf(route)) return;
    shown.current = pageOf(route);
    scrollTo(0, 0);
    if (!document.activeElement?.matches('select.project')) main.current?.focus({ preventScroll: true });
  }, [route]);

  return (
    <GrantContext.Provider value={grant.data}>
      <Navigation route={route} section={section} />
      <main ref={main} tabIndex={-1}>
        <Await from={grant}>
          {() => (
            <QueryClientProvider key={project} client={client}>
              <Guarded key={pageOf(route)} View={View} route={route} />
            </QueryClientProvider>
          )}
        </Await>
      </main>
      <DelayNotice clients={[useQueryClient(), client]} />
    </GrantContext.Provider>
  );
}

export function App(): VNode {
  const access = useAccess();
  // It names no project, so that the projects can be listed also when the URL has a wrong one.
  const client = useMemo(() => createClient({ token: access.token }), [access]);
  if (access.refusal) {
    return (
      <>
        <Top />
        <main>
          <TokenPrompt access={access} />
        </main>
      </>
    );
  }
  return (
    <QueryClientProvider key={access.token} client={client}>
      <Inspector token={access.token} />
    </QueryClientProvider>
  );
}
