import DataLoader from 'dataloader';
import type { CostRange } from '../model/cost.ts';
import { type Percentiles, percentilesOf } from '../model/percentiles.ts';
import type { Window } from '../store/conditions.ts';
import type { Listing } from '../store/reads/listings.ts';
import type { ReportRequest } from '../store/reads/report-plan.ts';
import { type Group, type Grouped, runReport, type Summed } from '../store/reads/reports.ts';
import { RANGE_MEASURES, type Sums } from '../store/rollups/measures.ts';
import { readTally, reasonsOfTally } from '../store/rollups/tally.ts';
import type { Context } from './context.ts';
import { type Cursors, type Page, type PageArgs, type Part, pageOf, windowOf } from './paging.ts';

type RangeSums = Summed<Sums<typeof RANGE_MEASURES>>;

/** For the field `cost`. */
export const RANGE = Object.keys(RANGE_MEASURES);

export const knownCostOf = ({ priced, cost }: RangeSums): bigint | null => (priced > 0 ? cost : null);

export const rangeOfSums = (sums: RangeSums): CostRange => ({
  cost: knownCostOf(sums),
  atLeast: sums.atLeast,
  atMost: sums.atMost,
  reasons: reasonsOfTally(sums.reasons),
  unboundedParts: sums.unboundedParts + sums.gaps,
});

export const percentilesOfTally = (tally: string): Percentiles | null => percentilesOf(readTally(tally));

/** Adds the measures that the selected fields read: those that `needs` lists, or else the one of the field's name. */
export function listingFor(
  base: Listing,
  selected: ReadonlySet<string>,
  needs: Record<string, readonly string[]>,
): Listing {
  const read = [...selected].flatMap((field) => (Object.hasOwn(needs, field) ? (needs[field] as string[]) : field));
  return { ...base, measures: [...base.measures, ...read] };
}

/** The total and the pages of one report. Nothing is read until one of them is asked for. */
export class Report<Row> {
  readonly context: Context;
  readonly request: ReportRequest;
  readonly #loader: DataLoader<Window | 'total', Grouped<Row>>;

  constructor(context: Context, request: ReportRequest, listing: Listing) {
    this.context = context;
    this.request = request;
    const run = async (window: Window | undefined): Promise<Grouped<Row>> =>
      runReport(
        (await context.stored()).db,
        window ? request : { ...request, groupBy: [] },
        listing,
        window ?? { limit: 0 },
      );
    const groupsOverlap = request.subject.holder === 'tags' && request.groupBy.some((key) => 'attribute' in key);
    // The total rides along with any page of groups, so the usual report is one pass.
    this.#loader = new DataLoader(async (keys) => {
      const pages = new Map(keys.flatMap((key) => (key === 'total' ? [] : [[key, run(key)] as const])));
      const [withTotal] = groupsOverlap ? [] : pages.values();
      return Promise.all(keys.map((key) => (key === 'total' ? withTotal : pages.get(key)) ?? run(undefined)));
    });
  }

  async total(): Promise<Summed<Row>> {
    return (await this.#loader.load('total')).total;
  }

  async groups(args: PageArgs): Promise<Page<Group<Row>>> {
    const { groupBy } = this.request;
    const cursors: Cursors<Group<Row>> = {
      list: ['groups', ...groupBy.map((key) => ('attribute' in key ? 'attribute' : Object.values(key)))]
        .join('-')
        .toLowerCase(),
      parts: [
        ...groupBy.flatMap((key): Part[] => ('period' in key ? ['int8'] : [])),
        'numeric',
        ...groupBy.flatMap((key): Part[] => ('period' in key ? [] : ['flag', 'text'])),
      ],
      positionOf: (group) => group.position,
    };
    const window = windowOf(cursors, args);
    const { groups, groupCount } = await this.#loader.load(window);
    return pageOf(cursors, this.context.rows.spendOn(groups), window, () => groupCount);
  }
}
