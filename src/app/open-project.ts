import { PriceBook } from '../pricing/price-book.js';
import { isRebuildDue } from '../store/derived/inventory.js';
import { openStore, type StoreLocation } from '../store/open.js';
import { DEFAULT_SCHEMA } from '../store/project-db.js';
import { bindProject } from '../store/store.js';
import { DEFAULT_THRESHOLDS, type Project } from '../write/project.js';
import { type Flags, ingestPolicy, priceFile } from './settings.js';

export interface OpenListener {
  onUpkeepError(error: unknown): void;
  /** For what takes long enough to look like a hang. */
  onNotice(message: string): void;
}

/** Checks the operator's settings first, so that a bad one stops the command before it touches the store. */
export async function openProject(flags: Flags, location: StoreLocation, listener: OpenListener): Promise<Project> {
  const policy = ingestPolicy(flags);
  const prices = new PriceBook(priceFile(flags));
  const store = await openStore(location, listener.onUpkeepError, () =>
    listener.onNotice('Upgrading the store. It is safe to stop, and goes on at the next start.'),
  );
  const handles = bindProject(store, DEFAULT_SCHEMA);
  const project = { ...handles, store, policy, prices, ...DEFAULT_THRESHOLDS };
  try {
    if (await isRebuildDue(project.writer)) {
      listener.onNotice('Summing the upgraded records.');
      await (await import('../write/rebuild.js')).rebuild(project);
    }
    return project;
  } catch (error) {
    await store.close();
    throw error;
  }
}
