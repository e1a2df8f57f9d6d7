import type { VNode } from 'preact';
import { useEffect } from 'preact/hooks';
import { count } from '../../display/units.ts';
import { useQuery } from '../api/use-query.ts';
import { type AttributeInput, FindDocument, type FindQuery } from '../documents.generated.ts';
import { Await, Empty, Heading, Section } from '../parts/layout.tsx';
import { type Column, Table } from '../parts/table.tsx';
import { Status } from '../parts/values.tsx';
import { go, href, type ViewProps } from '../route.ts';
import { attributeParam } from '../scope.ts';
import { attributeHref, turnHref } from '../trace/turn-facts.tsx';
import { MOST_NAMES, useAttributeMatches } from './find-attributes.ts';
import { turnColumns } from './turns.tsx';

interface Match {
  kind: string;
  name: string;
  target: string;
  costs?: string;
}

const COLUMNS: Column<Match>[] = [
  { label: 'Match', cell: ({ name, target }) => <a href={target}>{name}</a> },
  { label: 'Kind', cell: ({ kind }) => <bdi>{kind}</bdi> },
  { label: 'Also', width: 8, cell: ({ costs }) => costs && <a href={costs}>Its costs</a> },
];

const TURN_COLUMNS = turnColumns({ label: 'Status', width: 7, cell: ({ status }) => <Status status={status} /> });

function matchesOf(id: string, { session, taskTransaction: task }: FindQuery, pairs: AttributeInput[]): Match[] {
  const ofPair = (pair: AttributeInput): Match => ({
    kind: pair.name === 'task_id' ? 'task' : pair.name,
    name: pair.value,
    target: attributeHref(pair),
    costs: href('costs', { [attributeParam(pair.name)]: pair.value, days: 'all' }),
  });
  const matches = [
    ...(session ? [{ kind: 'session', name: id, target: href('session', { id }) }] : []),
    ...(task ? [ofPair({ name: 'task_id', value: id })] : []),
    ...pairs.map(ofPair),
  ];
  return [...new Map(matches.map((match) => [match.target, match])).values()];
}

// A trace's only turn has its id twice over.
const turnsOf = ({ turn, named, ofRun }: FindQuery) => [
  ...new Map([...(turn ? [turn] : []), ...named.nodes, ...ofRun.nodes].map((each) => [each.id, each])).values(),
];

export function FindView({ route }: ViewProps): VNode {
  const id = route.params.id ?? '';
  const found = useQuery(FindDocument, { id, text: id });
  const names = found.data && [...new Set([...found.data.ofAttempts, ...found.data.ofReceipts])];
  const pairs = useAttributeMatches(names, id);
  const matches = found.data && pairs.data && matchesOf(id, found.data, pairs.data);
  const turns = found.data ? turnsOf(found.data) : [];

  const whole = [
    ...(matches ?? []).filter(({ name }) => name === id).map(({ target }) => target),
    ...turns.map((turn) => turnHref(turn)),
  ];
  // A pasted id often brings a space along, but an id may also end in one.
  const trimmed = whole.length === 0 && id !== id.trim() ? href('find', { id: id.trim() }) : undefined;
  const onward = matches && (whole.length === 1 ? whole[0] : trimmed);
  useEffect(() => {
    if (onward) go(onward, { replace: true });
  }, [onward]);

  const hasMoreTurns = found.data?.named.pageInfo.hasNextPage || found.data?.ofRun.pageInfo.hasNextPage;
  return (
    <>
      <Heading above="Search" title={id} link={found.link} />
      <Await from={{ ...found, data: matches, error: found.error ?? pairs.error }}>
        {(rows) => (
          <>
            {rows.length > 0 && <Table rows={rows} columns={COLUMNS} />}
            {turns.length > 0 && (
              <Section
                title="Turns"
                tools={hasMoreTurns && <span class="tally">the newest {count(turns.length)}</span>}
              >
                <Table rows={turns} columns={TURN_COLUMNS} />
              </Section>
            )}
            {rows.length + turns.length === 0 && (
              <Empty>
                No session, turn, trace or task has this id, and no attribute's value starts with it. Case matters.
              </Empty>
            )}
            {names && names.length > MOST_NAMES && (
              <p class="muted footnote">Only {MOST_NAMES} attributes were searched. A list's filter takes any other.</p>
            )}
          </>
        )}
      </Await>
    </>
  );
}
