import { CommandFailure, UsageError } from '../../app/errors.ts';
import { type Flags, isOn } from '../../app/setting.ts';
import { DEFAULT_PROJECT, isProjectName, PROJECT_NAME_RULE } from '../../model/project-name.ts';
import type { Query } from '../backend/backend.ts';
import { withBackend } from '../backend/connect.ts';
import { isConfirmed } from '../output/confirm.ts';
import { printJson, printLines } from '../output/terminal.ts';
import { CreateProjectDocument, DropProjectDocument, ProjectsDocument } from './documents.generated.ts';

/** In no project: the one that the settings name may be the one to create. */
const ask = <Result>(flags: Flags, work: (query: Query) => Promise<Result>): Promise<Result> =>
  withBackend(flags, ({ query }) => work(query), { anyProject: true });

function checked(name = ''): string {
  if (!isProjectName(name)) throw new UsageError(`A project's name ${PROJECT_NAME_RULE}.`);
  return name;
}

export async function createProject(flags: Flags, given?: string): Promise<void> {
  const name = checked(given);
  const { created } = (await ask(flags, (query) => query(CreateProjectDocument, { name }))).ledgerProjectCreate;
  await printLines([created ? `Created the project ${name}.` : `The project ${name} exists already.`]);
}

export async function listProjects(flags: Flags): Promise<void> {
  const asJson = isOn(flags, 'json');
  const { ledgerProjects: names } = await ask(flags, (query) => query(ProjectsDocument, {}));
  await (asJson ? printJson(names) : printLines(names));
}

export async function dropProject(flags: Flags, given?: string): Promise<void> {
  const name = checked(given);
  if (name === DEFAULT_PROJECT)
    throw new UsageError('The default project cannot be dropped. Use erase on its records.');
  await ask(flags, async (query) => {
    if (!(await query(ProjectsDocument, {})).ledgerProjects.includes(name))
      throw new CommandFailure(`There is no project ${name}, or the token does not cover it.`);
    if (!flags.yes && !(await isConfirmed(`Drop the project ${name}, with all its records? This cannot be undone.`)))
      throw new CommandFailure('Nothing was dropped. Answer y, or give --yes.');
    await query(DropProjectDocument, { name });
  });
  await printLines([`Dropped the project ${name}.`]);
}
