export interface Size {
  /** Of 200 records each. */
  sessions: number;
  /** Of 10 receipts each. */
  tasks: number;
  hugeTurnRecords: number;
  /** The sizes of traces that grow a few spans at a time. */
  trickledSpans: number[];
  longSessionTurns: number;
  hugeTaskEvents: number;
  /** The embedded store gets three tenths of these. */
  yearRequests: number;
  /** Of keyed reads. */
  rounds: number;
  loadSeconds: number;
}

export const SIZES = {
  quick: {
    sessions: 1000,
    tasks: 10_000,
    hugeTurnRecords: 20_000,
    trickledSpans: [3000],
    longSessionTurns: 2000,
    hugeTaskEvents: 20_000,
    yearRequests: 1_000_000,
    rounds: 100,
    loadSeconds: 3,
  },
  large: {
    sessions: 10_000,
    tasks: 100_000,
    hugeTurnRecords: 100_000,
    trickledSpans: [3000, 20_000],
    longSessionTurns: 10_000,
    hugeTaskEvents: 100_000,
    yearRequests: 10_000_000,
    rounds: 200,
    loadSeconds: 10,
  },
} satisfies Record<string, Size>;

export interface Plan {
  seed: string;
  size: Size;
  /** The PostgreSQL server to make scratch databases on. Absent for the embedded store. */
  serverUrl: string | undefined;
  storeName: string;
}
