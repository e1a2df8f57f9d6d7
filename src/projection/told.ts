import type { Instant } from '../model/instant.js';

/** One bundle's word on something that another bundle may tell of too. */
export interface Told {
  bundleId: string;
  sessionId: string;
  /** A digest of what all tellings of it agree on. */
  told: string;
  /** Who tells it: a digest of scope and service. A coding agent's, or a loose one, also has what tellings are ranked by. */
  teller: string;
  /** For a coding agent, whose outputs share one clock: when the request ended, or the turn began. */
  receivedAt: Instant;
}
