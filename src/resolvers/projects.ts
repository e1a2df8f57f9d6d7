import { DEFAULT_PROJECT } from '../model/project-name.ts';
import type { Context } from './context.ts';
import { badArgument } from './errors.ts';

export const loadProjectNames = async (context: Context): Promise<string[]> =>
  context.grant.project === undefined ? context.projects.list() : [context.grant.project];

export async function createProject(context: Context, name: string): Promise<{ created: boolean }> {
  const created = await context.projects.create(name);
  if (created) context.audit('project created', { project: name });
  return { created };
}

export async function dropProject(context: Context, name: string): Promise<{ dropped: boolean }> {
  const { projects } = context;
  if (name === DEFAULT_PROJECT) throw badArgument('name', 'the default project cannot be dropped; erase its records');
  const dropped = await projects.drop(name);
  if (dropped) context.audit('project dropped', { project: name });
  return { dropped };
}
