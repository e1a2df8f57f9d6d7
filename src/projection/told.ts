import type { Instant } from '../model/instant.ts';

/** One bundle's word on something that another bundle may tell of too. */
export interface Told {
  bundleId: string;
  sessionId: string;
  /** A digest of what all tellings of it agree on. */
  told: string;
  /** Who tells it: a digest of scope and service. Words before it say of what kind it is, and how it is ranked or paired. */
  teller: string;
  /** Where the tellers share one clock, as a coding agent's outputs and lookalikes do: when the request ended, or the turn began. */
  receivedAt: Instant;
}

/** Such a trace is its own session. */
export const namesNoSession = ({ sessionId, bundleId }: Told): boolean => sessionId === bundleId;
