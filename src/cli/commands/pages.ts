import { CommandFailure, TooMuchAsked } from '../../app/errors.ts';
import { warn } from '../output/terminal.ts';
import type { PageFragment } from './documents.generated.ts';

export interface PageRequest {
  first: number;
  pages: number;
  after: string | null;
}

interface Page<Node> {
  nodes: Node[];
  pageInfo: PageFragment;
}

const LARGEST_PAGE = 1000;
/** The size to ask of a list that takes `pages`. */
export const IN_BULK = 50 * LARGEST_PAGE;

/** Reads a list to its end, or to `limit`, in pages as large as the server's limits allow. */
export async function readPages<Node>(
  ask: (request: PageRequest) => Promise<Page<Node> | undefined>,
  {
    size = LARGEST_PAGE,
    after = null,
    limit = Number.POSITIVE_INFINITY,
  }: { size?: number; after?: string | null; limit?: number } = {},
): Promise<{ nodes: Node[]; endCursor: string | null }> {
  const nodes: Node[] = [];
  for (let more = true; more && nodes.length < limit;) {
    try {
      const wanted = Math.min(size, limit - nodes.length);
      const page = await ask({ first: Math.min(wanted, LARGEST_PAGE), pages: Math.ceil(wanted / LARGEST_PAGE), after });
      if (!page) throw new CommandFailure('The records were erased or moved while they were being read.');
      nodes.push(...page.nodes);
      more = page.pageInfo.hasNextPage;
      after = page.pageInfo.endCursor ?? after;
    } catch (error) {
      if (!(error instanceof TooMuchAsked) || size === 1) throw error;
      size = Math.ceil(size / 4);
    }
  }
  return { nodes, endCursor: after };
}

const TRIES = 3;

/** Each page sees the store at its own moment. Reads again when records arrived between them. */
export async function readUntilConsistent<Result>(
  read: () => Promise<Result>,
  addsUp: (result: Result) => boolean,
): Promise<Result> {
  for (let tries = 1; ; tries++) {
    const result = await read();
    if (addsUp(result)) return result;
    if (tries < TRIES) continue;
    warn('Records kept arriving while the rows were read, so the rows may not add up to the totals.');
    return result;
  }
}
