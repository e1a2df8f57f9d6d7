import type { Origin, RequestDraft, Scope } from '../transcript-drafts.ts';

/** One conversation with a model: the session's own, or a sub-agent's. */
export interface Thread {
  /** The time of its latest line, which is when its next request starts. */
  lastAt: number | undefined;
  modelId: string | undefined;
  requests: number;
  /** The failed attempts of its next request. */
  failures: RequestDraft[];
  callKind: string;
}

export const newThread = (callKind = 'main'): Thread => ({
  lastAt: undefined,
  modelId: undefined,
  requests: 0,
  failures: [],
  callKind,
});

/** Where one line stands. */
export interface LineContext {
  uuid: string;
  origin: Origin;
  thread: Thread;
  scope: Scope;
}
