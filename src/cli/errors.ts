/** The command could not do its work. Exit code 1. */
export class CommandFailure extends Error {}

/** The command was called wrongly. Exit code 2. */
export class UsageError extends Error {}
