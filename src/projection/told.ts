import type { Instant } from '../model/instant.js';

/** One bundle's word on something that another bundle of the session may tell of too. */
export interface Told {
  bundleId: string;
  sessionId: string;
  /** A digest of what all tellings of it agree on. */
  told: string;
  /** Who tells it. For a coding agent, also all that tellings are paired and ranked by. */
  teller: string;
  /** For a coding agent, whose outputs share one clock: when the request ended, or the turn began. */
  receivedAt: Instant;
}
