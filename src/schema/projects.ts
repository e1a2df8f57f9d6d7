import { projectName } from '../model/project-name.ts';
import type { Context } from '../resolvers/context.ts';
import type { Scope } from '../resolvers/grant.ts';
import { createProject, dropProject, loadProjectNames } from '../resolvers/projects.ts';
import { AttributeRef } from './attribute.ts';
import { builder } from './builder.ts';
import { describedEnum } from './enums.ts';

const ScopeRef = describedEnum<Uppercase<Scope>>('LedgerScope', 'What a token may do.', {
  READ: 'Query and subscribe.',
  WRITE: 'Append.',
  ADMIN: 'Erase, mend prices and rebuild.',
});

const AccessRef = builder.objectRef<Context>('LedgerAccess').implement({
  description: "What this request's token allows.",
  fields: (t) => ({
    project: t.exposeString('projectName', { description: 'The project that the request is for.' }),
    scopes: t.field({
      type: [ScopeRef],
      description: 'What it may do there.',
      resolve: ({ grant }) => [...grant.scopes].map((scope) => scope.toUpperCase() as Uppercase<Scope>),
    }),
    only: t.field({
      type: [AttributeRef],
      description: 'It sees only what carries all of these. Empty when it sees the whole project.',
      resolve: ({ grant }) => grant.only,
    }),
  }),
});

builder.queryFields((t) => ({
  ledgerAccess: t.field({
    type: AccessRef,
    description: 'What the token allows. Any valid token may ask.',
    extensions: { scope: 'any' },
    resolve: (_root, _args, context) => context,
  }),
  ledgerProjects: t.stringList({
    description: 'The projects that the token may read: `default`, and then the others by name.',
    resolve: (_root, _args, context) => loadProjectNames(context),
  }),
}));

const CreatePayloadRef = builder.objectRef<{ created: boolean }>('LedgerProjectCreatePayload').implement({
  description: 'The project exists now.',
  fields: (t) => ({ created: t.exposeBoolean('created', { description: 'False if it was there already.' }) }),
});

const DropPayloadRef = builder.objectRef<{ dropped: boolean }>('LedgerProjectDropPayload').implement({
  description: 'The project is gone now.',
  fields: (t) => ({ dropped: t.exposeBoolean('dropped', { description: 'False if there was no such project.' }) }),
});

const NEEDS_STATIC_TOKEN = 'Needs admin access, and no signed token has it for this.';

builder.mutationFields((t) => {
  const args = () => ({
    name: t.arg.string({
      required: true,
      validate: { schema: projectName },
      description: 'Up to 40 lower-case letters, digits, hyphens and underscores.',
    }),
  });
  return {
    ledgerProjectCreate: t.field({
      type: CreatePayloadRef,
      description: `Makes an empty project. ${NEEDS_STATIC_TOKEN}`,
      args: args(),
      resolve: (_root, { name }, context) => createProject(context, name),
    }),
    ledgerProjectDrop: t.field({
      type: DropPayloadRef,
      description: `Deletes a project with all that is in it. ${NEEDS_STATIC_TOKEN}`,
      args: args(),
      resolve: (_root, { name }, context) => dropProject(context, name),
    }),
  };
});
