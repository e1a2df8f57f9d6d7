import { CommanderError } from 'commander';
import { ClosedPipe, UsageError } from '../app/errors.ts';
import { warn } from './output/terminal.ts';
import { program } from './program.ts';

try {
  await program.parseAsync();
} catch (error) {
  if (error instanceof CommanderError) process.exitCode = error.exitCode === 0 ? 0 : 2;
  else if (!(error instanceof ClosedPipe)) {
    warn((error as Error).message);
    process.exitCode = error instanceof UsageError ? 2 : 1;
  }
}
