/** A followed file that has not changed for so long is let go of. If it changes again, it is read from its start. */
export const IDLE_MS = 60 * 60_000;

/** The most sessions, and the most other files, that are held ready to be read on. */
export const MAX_ACTIVE = 64;
