// A connection that is quiet may be lost, or the database may be working. The health connection asks which.
import { Unreachable } from './connect.ts';
import type { Link } from './link.ts';
import type { Pool } from './pool.ts';
import type { Activity, Probe } from './probe.ts';
import type { TimeLimits } from './time-limits.ts';

// Time is counted in ticks, of which a blocked event loop has one, so that our own work never looks like silence.
const TICKS_OF_SILENCE = 10;
const TICKS_OF_DOUBT = TICKS_OF_SILENCE / 2;
/** The slowest network on which a large statement is not taken for lost while it is on its way. */
const UPLOAD_BYTES_PER_TICK = 256 * 1024;

/** A connection that awaits an answer, and has heard nothing since it had read so many bytes. */
interface Quiet {
  link: Link;
  pool: Pool;
  project: string;
  bytesHeard: number;
  ticks: number;
  /** The tick since which the database has not been found working on it. */
  doubtedAt: number | undefined;
}

type Finding = Activity | 'missing' | 'unreachable';

const lasts = ({ link, bytesHeard }: Quiet): boolean =>
  link.isAwaitingAnswer && !link.isBroken && link.bytesHeard === bytesHeard;

/** Watches the connections to one database. It cuts those that are lost, unwanted, or keep other projects waiting. */
export class Watch {
  readonly #probe: Probe;
  readonly #pools: readonly Pool[];
  readonly #limits: TimeLimits;
  readonly #isOneHost: boolean;
  readonly #tickMs: number;
  readonly #timer: NodeJS.Timeout;
  /** The processes of cut connections, which may not know of it and hold locks still. */
  readonly #abandoned = new Set<string>();
  #quiet = new Map<Link, Quiet>();
  #round: Promise<boolean> | undefined;

  /** Unless `isOneHost`, a process that the probe does not find may be at work on another replica. */
  constructor(probe: Probe, pools: readonly Pool[], limits: TimeLimits, { isOneHost }: { isOneHost: boolean }) {
    this.#probe = probe;
    this.#pools = pools;
    this.#limits = limits;
    this.#isOneHost = isOneHost;
    this.#tickMs = limits.silenceMs / TICKS_OF_SILENCE;
    this.#timer = setInterval(() => this.#tick(), this.#tickMs).unref();
  }

  #tick(): void {
    const before = this.#quiet;
    this.#quiet = new Map();
    for (const pool of this.#pools) {
      for (const [link, project] of pool.busy) {
        const known = before.get(link);
        if (known && lasts(known)) this.#quiet.set(link, Object.assign(known, { ticks: known.ticks + 1 }));
        else if (link.isAwaitingAnswer)
          this.#quiet.set(link, { link, pool, project, bytesHeard: link.bytesHeard, ticks: 0, doubtedAt: undefined });
      }
    }
    const { silenceMs } = this.#limits;
    for (const { link, ticks } of this.#quiet.values()) {
      if (ticks > 0 && link.unwanted?.aborted) this.#cut(link, 'the request has ended');
      else if (!link.isLongWork && ticks * this.#tickMs > link.backend.statementMs + silenceMs) this.#lose(link);
    }
    if (this.#abandoned.size > 0 || this.#inQuestion().length > 0) this.#look();
  }

  #isOverdue({ link, ticks }: Quiet): boolean {
    return ticks >= TICKS_OF_SILENCE - TICKS_OF_DOUBT + Math.floor(link.bytesUnanswered / UPLOAD_BYTES_PER_TICK);
  }

  #inQuestion(): Quiet[] {
    const isInTheWay = ({ pool, project, ticks }: Quiet): boolean =>
      ticks > 0 && pool.shares.keptWaiting(this.#tickMs).some((other) => other !== project);
    return [...this.#quiet.values()].filter((quiet) => lasts(quiet) && (this.#isOverdue(quiet) || isInTheWay(quiet)));
  }

  /** Resolves to whether the database answered. */
  #look(): Promise<boolean> {
    this.#round ??= this.#askAndAct().finally(() => {
      this.#round = undefined;
    });
    return this.#round;
  }

  async #askAndAct(): Promise<boolean> {
    const asked = this.#inQuestion();
    let found: Map<string, Activity>;
    try {
      found = await this.#probe.activities(asked.map(({ link }) => link.backend.name));
    } catch (error) {
      // A database with no connection to spare, or a pooler with none, may well be working on ours.
      for (const quiet of asked) this.#judge(quiet, error instanceof Unreachable ? 'unreachable' : 'unknown');
      this.#closeIdle();
      return false;
    }
    for (const quiet of asked) this.#judge(quiet, found.get(quiet.link.backend.name) ?? 'missing');
    this.#makeRoom(asked.filter((quiet) => lasts(quiet) && found.get(quiet.link.backend.name) === 'locked out'));
    await this.#endAbandoned();
    return true;
  }

  #judge(quiet: Quiet, finding: Finding): void {
    const { link, ticks } = quiet;
    if (!lasts(quiet) || !this.#isOverdue(quiet) || finding === 'unknown') return;
    if (finding === 'missing' && !this.#isOneHost) return;
    if (finding === 'working' || finding === 'locked out') {
      quiet.doubtedAt = undefined;
      return;
    }
    // Its answer may be on the way, so one finding is not enough.
    quiet.doubtedAt ??= ticks;
    const outlastsOutage = finding === 'unreachable' && link.isLongWork;
    const patience = outlastsOutage ? this.#limits.idleTransactionMs / this.#tickMs : TICKS_OF_DOUBT;
    if (ticks - quiet.doubtedAt >= patience) this.#lose(link);
  }

  #makeRoom(lockedOut: readonly Quiet[]): void {
    for (const pool of this.#pools) {
      const stuck = lockedOut.filter((quiet) => quiet.pool === pool);
      const isStuck = (project: string): boolean => stuck.some((quiet) => quiet.project === project);
      if (pool.shares.keptWaiting(this.#tickMs).every(isStuck)) continue;
      for (const { link, project } of stuck) {
        pool.shares.markStuck(project, this.#limits.lockMs);
        this.#cut(link, 'it was waiting for a lock on a connection that another project needs');
      }
    }
  }

  #cut(link: Link, reason: string): void {
    this.#abandoned.add(link.backend.name);
    link.cut(reason);
  }

  #lose(link: Link): void {
    this.#closeIdle();
    this.#cut(link, 'the connection to the database has gone silent');
  }

  /** What has silenced one connection has mostly silenced the others, and each would fail a request to show it. */
  #closeIdle(): void {
    for (const pool of this.#pools) pool.closeIdle();
  }

  async #endAbandoned(): Promise<void> {
    const names = [...this.#abandoned];
    if (names.length === 0) return;
    // One try is enough, now that the database answers. Its own time limits see to the rest.
    for (const name of names) this.#abandoned.delete(name);
    await this.#probe.terminate(names).catch(() => {});
  }

  async isHealthy(): Promise<boolean> {
    if (!(await this.#look())) return false;
    if ([...this.#quiet.values()].some((quiet) => quiet.doubtedAt !== undefined && lasts(quiet))) return false;
    return (await Promise.all(this.#pools.map((pool) => pool.canConnect()))).every(Boolean);
  }

  async close(): Promise<void> {
    clearInterval(this.#timer);
    await this.#round;
    await this.#probe.close();
  }
}
