import * as z from 'zod';

export const DEFAULT_PROJECT = 'default';
export const PROJECT_HEADER = 'x-turnledger-project';

const PROJECT_NAME = /^[a-z0-9][a-z0-9_-]{0,39}$/;

/** Such a name is safe in a header, a shell and a quoted SQL identifier. */
export const isProjectName = (text: string): boolean => PROJECT_NAME.test(text);

export const PROJECT_NAME_RULE =
  'must be up to 40 lower-case letters, digits, hyphens and underscores, starting with a letter or digit';

export const projectName = z.string(PROJECT_NAME_RULE).regex(PROJECT_NAME, PROJECT_NAME_RULE);
