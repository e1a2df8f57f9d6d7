import { EventEmitter } from 'node:events';
import { DEFAULT_PROJECT, isProjectName, PROJECT_NAME_RULE } from '../model/project-name.ts';
import { migrate } from '../store/database/migrate.ts';
import { isRebuildDue } from '../store/derived/inventory.ts';
import { dropProject, isMissingTable, listProjects, projectExists, schemaOf } from '../store/project-schemas.ts';
import { bindProject, type Store } from '../store/store.ts';
import { DEFAULT_THRESHOLDS, type Project } from './project.ts';

export const UPGRADE_NOTICE = 'Upgrading the store. It is safe to stop, and goes on at the next start.';

export class NoSuchProject extends Error {
  constructor(name: string) {
    super(
      isProjectName(name)
        ? `There is no project "${name}". Create it with: turnledger project create ${name}`
        : `There is no such project: a name ${PROJECT_NAME_RULE}. Create one with: turnledger project create NAME`,
    );
  }
}

/** The projects of one store. Each is migrated when this process first uses it, and none waits for another. */
export class Projects extends EventEmitter<{ opened: [Project]; gone: [Project] }> {
  readonly store: Store;
  /** Those that are ready for use. */
  readonly ready = new Map<string, Project>();
  readonly #opening = new Map<string, Promise<Project>>();
  readonly rules: Pick<Project, 'prices' | 'policy'>;
  readonly #onNotice: (message: string) => void;

  constructor(store: Store, rules: Pick<Project, 'prices' | 'policy'>, onNotice: (message: string) => void) {
    super();
    this.store = store;
    this.rules = rules;
    this.#onNotice = onNotice;
  }

  /** Throws `NoSuchProject`. */
  open(name: string): Project | Promise<Project> {
    const known = this.ready.get(name) ?? this.#opening.get(name);
    if (known) return known;
    const opening = this.#prepare(name).finally(() => this.#opening.delete(name));
    this.#opening.set(name, opening);
    return opening;
  }

  /** Also lets go of those that another process has dropped. */
  async list(): Promise<string[]> {
    const before = [...this.ready.values()];
    const names = await listProjects(this.store);
    for (const project of before) if (!names.includes(project.name)) this.#forget(project);
    return names;
  }

  /** False if it was there already. */
  async create(name: string): Promise<boolean> {
    const { writer } = bindProject(this.store, schemaOf(name));
    const isNew = !(await projectExists(writer));
    if (isNew) await migrate(writer);
    await this.open(name);
    return isNew;
  }

  /** False if it was not there. */
  async drop(name: string): Promise<boolean> {
    const { writer } = bindProject(this.store, schemaOf(name));
    const existed = await projectExists(writer);
    if (existed) await dropProject(writer);
    const project = this.ready.get(name);
    if (project) this.#forget(project);
    return existed;
  }

  /** The error itself, or `NoSuchProject` if it came of the project being dropped meanwhile. */
  async explain(error: unknown, project: Project): Promise<unknown> {
    if (!isMissingTable(error) || project.name === DEFAULT_PROJECT) return error;
    if (await projectExists(project.writer).catch(() => true)) return error;
    this.#forget(project);
    return new NoSuchProject(project.name);
  }

  async #prepare(name: string): Promise<Project> {
    if (!isProjectName(name)) throw new NoSuchProject(name);
    const handles = bindProject(this.store, schemaOf(name));
    const project: Project = { name, store: this.store, ...handles, ...this.rules, ...DEFAULT_THRESHOLDS };
    // Opening the store has seen to the default project's tables.
    if (name !== DEFAULT_PROJECT) {
      if (!(await projectExists(project.writer))) throw new NoSuchProject(name);
      await migrate(project.writer, () => this.#onNotice(UPGRADE_NOTICE));
    }
    if (await isRebuildDue(project.writer)) {
      this.#onNotice('Summing the upgraded records.');
      await (await import('./rebuild.ts')).rebuild(project);
    }
    this.ready.set(name, project);
    this.emit('opened', project);
    return project;
  }

  #forget(project: Project): void {
    if (this.ready.get(project.name) !== project) return;
    this.ready.delete(project.name);
    this.emit('gone', project);
  }
}
