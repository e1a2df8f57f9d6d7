import { DEFAULT_PROJECT } from '../model/project-name.ts';
import { PriceBook } from '../pricing/price-book.ts';
import { openStore, type StoreLocation } from '../store/open.ts';
import type { Project } from '../write/project.ts';
import { Projects, UPGRADE_NOTICE } from '../write/projects.ts';
import type { Flags } from './setting.ts';
import { ingestPolicy, priceFile } from './settings.ts';

export interface OpenListener {
  onUpkeepError(error: unknown): void;
  /** For what takes long enough to look like a hang. */
  onNotice(message: string): void;
}

export interface Opened {
  projects: Projects;
  /** The one that was asked for, ready for use. */
  project: Project;
}

/** Checks the operator's settings first, so that a bad one stops the command before it touches the store. */
export async function openProjects(
  flags: Flags,
  location: StoreLocation,
  { onUpkeepError, onNotice }: OpenListener,
  name = DEFAULT_PROJECT,
): Promise<Opened> {
  const rules = { policy: ingestPolicy(flags), prices: new PriceBook(priceFile(flags)) };
  const store = await openStore(location, onUpkeepError, () => onNotice(UPGRADE_NOTICE));
  try {
    const projects = new Projects(store, rules, onNotice);
    return { projects, project: await projects.open(name) };
  } catch (error) {
    await store.close();
    throw error;
  }
}
