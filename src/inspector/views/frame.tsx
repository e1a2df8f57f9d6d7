import type { ComponentChildren, VNode } from 'preact';
import { useContext } from 'preact/hooks';
import { currentToken, forgetToken } from '../api/access.ts';
import { GrantContext } from '../api/grant.ts';
import { useQuery } from '../api/use-query.ts';
import { ProjectsDocument } from '../documents.generated.ts';
import { go, href, projectParam, type Route } from '../route.ts';
import { rangeOf } from '../scope.ts';

const SECTIONS = { sessions: 'Sessions', costs: 'Costs', performance: 'Performance', failures: 'Failures' };

export type Section = keyof typeof SECTIONS;

interface NavigationProps {
  route: Route;
  section?: Section;
}

function Search(): VNode {
  const submit = (event: SubmitEvent): void => {
    event.preventDefault();
    const form = event.currentTarget as HTMLFormElement;
    go(href('find', { id: String(new FormData(form).get('wanted')) }));
    form.reset();
  };
  return (
    <form class="go-to" onSubmit={submit}>
      <input name="wanted" type="search" required aria-label="Search" placeholder="Find an id or a customer" />
    </form>
  );
}

/** Ids and attributes belong to one project, so only the section and the time range go along to another. */
function ProjectPicker({ route, section = 'sessions', own }: NavigationProps & { own: string }): VNode | null {
  const projects = useQuery(ProjectsDocument, {}, { once: true }).data?.ledgerProjects;
  const current = route.params.project ?? own;
  if (!projects) return null;
  const options = [...new Set([...projects, current])];
  if (options.length === 1) return projectParam(own) ? <span class="muted">Project {own}</span> : null;
  const pick = (name: string): void => go(href(section, { ...rangeOf(route.params), project: projectParam(name) }));
  return (
    <select class="project" aria-label="Project" value={current} onChange={(event) => pick(event.currentTarget.value)}>
      {options.map((name) => (
        <option key={name} value={name} disabled={!projects.includes(name)}>
          {name}
        </option>
      ))}
    </select>
  );
}

export const Top = ({ children }: { children?: ComponentChildren }): VNode => (
  <header class="top">
    <a class="brand" href={href('sessions')}>
      <img src="inspector/icon.svg" alt="" width="20" height="20" />
      turnledger
    </a>
    {children}
  </header>
);

export function Navigation({ route, section }: NavigationProps): VNode {
  const grant = useContext(GrantContext);
  return (
    <>
      <Top>
        <nav aria-label="Views">
          {Object.entries(SECTIONS).map(([view, label]) => (
            <a key={view} href={href(view, rangeOf(route.params))} aria-current={view === section ? 'page' : undefined}>
              {label}
            </a>
          ))}
        </nav>
        <div class="controls">
          {grant && <ProjectPicker route={route} section={section} own={grant.project} />}
          <Search />
          {currentToken() && (
            <button type="button" onClick={forgetToken}>
              Forget token
            </button>
          )}
        </div>
      </Top>
      {grant && grant.only.length > 0 && (
        <p class="whose">
          You see only the data of{' '}
          {grant.only.map(({ name, value }, at) => (
            <span key={name}>
              {at > 0 && ' and '}
              <bdi>{name}</bdi>{' '}
              <b>
                <bdi>{value}</bdi>
              </b>
            </span>
          ))}
          .
        </p>
      )}
    </>
  );
}
