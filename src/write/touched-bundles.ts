import {
  type Bundle,
  type BundledKind,
  type BundledRecord,
  BundleScale,
  bundleIdOf,
  emptyBundle,
} from '../model/bundle.ts';
import { type Rejected, rejected } from '../model/entry.ts';
import { now } from '../model/instant.ts';
import { LIMITS } from '../model/limits.ts';
import { attributesOfLoneSpan } from '../projection/trace/attribution.ts';
import type { Writer } from '../store/authority/records.ts';
import { saveBundleStates } from '../store/derived/bundles.ts';
import { insertPending, pendingWithNoRecord } from '../store/derived/pending.ts';
import type { BundleState, PendingRow } from '../store/tables.ts';
import { type BundleStates, type Derived, derive, loadBundles, lockBundles } from './derive.ts';
import type { Project } from './project.ts';

export const OVER_WEIGHT = rejected(
  'TOO_LARGE',
  `its turn or trace is at the limit of ${LIMITS.bundleWeight.toLocaleString('en')} records, where each distinct attribute and each 250 characters of text count as one`,
);

// Projecting on every append would take time by the square of a bundle's size. So an append projects only a bundle
// that is light, or that it adds a fair share to.
const ALWAYS_PROJECTED = 250;
const PROJECTED_PER_ADDED = 20;

const QUARTER_HOUR = 15n * 60n * 1_000_000n;

interface Touch {
  /** The records that this transaction wrote. */
  written: Bundle;
  scale: BundleScale;
  addedWeight: number;
}

/** The bundles of one append: locked, weighed, and in the end projected or left pending. */
export class TouchedBundles {
  readonly project: Project;
  readonly #writer: Writer;
  readonly #states: BundleStates;
  readonly #locked: Set<string>;
  readonly #touches = new Map<string, Touch>();
  readonly #changed = new Set<string>();

  private constructor(writer: Writer, project: Project, ids: readonly string[], states: BundleStates) {
    this.project = project;
    this.#writer = writer;
    this.#locked = new Set(ids);
    this.#states = states;
  }

  static async lock(writer: Writer, project: Project, ids: readonly string[]): Promise<TouchedBundles> {
    return new TouchedBundles(writer, project, ids, await lockBundles(writer, ids));
  }

  /** Refuses a record that would take its bundle past the limit. */
  readonly weigh = (after: BundledRecord, before: BundledRecord | undefined): Rejected | undefined => {
    const id = bundleIdOf(after);
    const touch = this.#touch(id);
    const freed = before && bundleIdOf(before) === id ? touch.scale.weigh(before) : 0;
    const weight = Math.max(touch.scale.weigh(after) - freed, 0);
    if (weight > 0 && (this.#states.get(id)?.weight ?? 0) + touch.addedWeight + weight > LIMITS.bundleWeight)
      return OVER_WEIGHT;
    touch.addedWeight += weight;
    return undefined;
  };

  wrote(kind: BundledKind, records: readonly BundledRecord[]): void {
    for (const record of records) {
      const id = bundleIdOf(record);
      this.#changed.add(id);
      (this.#touch(id).written[kind] as BundledRecord[]).push(record);
    }
  }

  /** They were replaced or deleted. A second settlement may name another turn, whose bundle is not locked yet. */
  async removed(records: readonly BundledRecord[]): Promise<void> {
    const ids = new Set(records.map(bundleIdOf));
    for (const id of ids) this.#changed.add(id);
    const unlocked = [...ids].filter((id) => !this.#locked.has(id));
    for (const id of unlocked) this.#locked.add(id);
    for (const [id, state] of await lockBundles(this.#writer, unlocked)) this.#states.set(id, state);
  }

  /** Call it once the authority is written. `isPending`: a bundle is left to the job. */
  async finish(): Promise<Pick<Derived, 'unsettled'> & { isPending: boolean }> {
    const { prices, pendingThreshold } = this.project;
    const [fresh, light, heavy] = [[] as Bundle[], [] as BundleState[], [] as BundleState[]];
    for (const id of this.#changed) {
      const { written, addedWeight } = this.#touch(id);
      const before = this.#states.get(id);
      if (!before) {
        fresh.push(written);
        continue;
      }
      const isLight = before.weight <= Math.min(pendingThreshold, ALWAYS_PROJECTED + PROJECTED_PER_ADDED * addedWeight);
      const state = {
        id,
        weight: before.weight + addedWeight,
        hasSpans: before.hasSpans || written.span.length > 0,
        hasLedger: before.hasLedger || written.event.length + written.attempt.length + written.unreadable.length > 0,
        hiddenSince: before.hiddenSince && now(),
      };
      this.#states.set(id, state);
      (isLight ? light : heavy).push(state);
    }

    // All in one go where they fit, so that their sessions are locked in one statement.
    let rest = fresh;
    const derived: Derived[] = [];
    for await (const bundles of loadBundles(this.#writer, light)) {
      derived.push(await derive(this.#writer, prices, rest.concat(bundles), this.#states));
      rest = [];
    }
    if (rest.length > 0) derived.push(await derive(this.#writer, prices, rest, this.#states));
    await saveBundleStates(this.#writer.db, heavy);
    await insertPending(
      this.#writer.db,
      heavy.flatMap((state) => this.#pendingRows(state)),
    );
    return { isPending: heavy.length > 0, unsettled: derived.flatMap(({ unsettled }) => unsettled) };
  }

  #touch(id: string): Touch {
    const touch = this.#touches.getOrInsertComputed(id, () => ({
      written: emptyBundle(id),
      scale: new BundleScale(),
      addedWeight: 0,
    }));
    return touch;
  }

  /** One for each session, set of attributes and quarter hour that the new records fall into. */
  #pendingRows({ id: bundleId, hiddenSince }: BundleState): PendingRow[] {
    const { event, attempt, unreadable, span } = this.#touch(bundleId).written;
    const isGap =
      hiddenSince === null || span.some(({ facts }) => facts.role !== 'other' || facts.unreadable) || span.length === 0;
    const places = [
      ...event.map((record) => [record.ts, record.sessionId, record.attributes] as const),
      ...attempt.map((record) => [record.completedAt, record.sessionId, record.attributes] as const),
      ...unreadable.map((record) => [record.at, record.sessionId, record.attributes] as const),
      ...span.map(
        (record) => [record.endedAt, record.session ?? record.resourceSession, attributesOfLoneSpan(record)] as const,
      ),
    ];
    const rows = new Map<string, PendingRow>();
    for (const [at, sessionId, attributes] of places) {
      const attributeSet = this.#writer.sets.use(attributes);
      rows.set(`${at / QUARTER_HOUR} ${attributeSet} ${sessionId}`, { bundleId, at, sessionId, attributeSet, isGap });
    }
    // A bundle that only lost a record.
    return rows.size > 0 ? [...rows.values()] : [pendingWithNoRecord(bundleId, isGap)];
  }
}
