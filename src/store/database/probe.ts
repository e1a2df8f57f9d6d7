import { PROCESS_NAME } from './backend.ts';
import type { Link } from './link.ts';

/** What one of the database's processes is doing. `unknown` where the database hides that from our role. */
export type Activity = 'working' | 'locked out' | 'idle' | 'unknown';

const PROCESSES = `
  pg_stat_activity, lateral (values
    (${PROCESS_NAME}), (application_name), (case when state = 'active' then split_part(query, ' -- ', 2) end)) names (name)
  where name = any($1)`;
// A process that waits to read or write its socket has nothing to do but wait for us.
const ACTIVITIES = `
  select name, case
    when state is null or state = 'disabled' then 'unknown'
    when state <> 'active' or wait_event in ('ClientRead', 'ClientWrite') then 'idle'
    when wait_event_type = 'Lock' then 'locked out' else 'working' end as activity
  from ${PROCESSES}`;
const TERMINATE = `select pg_terminate_backend(pid) from ${PROCESSES}`;

/** The health connection to one database. It is in no pool, so it can ask about those that are. One question at a time. */
export class Probe {
  readonly #open: () => Promise<Link>;
  readonly #answerMs: number;
  #link: Link | undefined;

  constructor(open: () => Promise<Link>, answerMs: number) {
    this.#open = open;
    this.#answerMs = answerMs;
  }

  async #ask<Row>(text: string, values?: unknown[]): Promise<Row[]> {
    if (!this.#link || this.#link.isBroken) this.#link = await this.#open();
    return (await this.#link.sendWithin(this.#answerMs, text, values)).rows;
  }

  /** By `Backend.name`, without those that it does not find. Of no names it only sees that the database answers. */
  async activities(names: readonly string[]): Promise<Map<string, Activity>> {
    if (names.length === 0) return this.#ask('select').then(() => new Map());
    const rows = await this.#ask<{ name: string; activity: Activity }>(ACTIVITIES, [names]);
    return new Map(rows.map(({ name, activity }) => [name, activity]));
  }

  /** Ends their transactions, and with those their locks. */
  async terminate(names: readonly string[]): Promise<void> {
    await this.#ask(TERMINATE, [names]);
  }

  async close(): Promise<void> {
    await this.#link?.close();
  }
}
