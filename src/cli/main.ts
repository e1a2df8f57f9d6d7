#!/usr/bin/env node
import { CommanderError } from 'commander';
import { ClosedPipe, UsageError } from './errors.js';
import { warn } from './output/terminal.js';
import { program } from './program.js';

try {
  await program.parseAsync();
} catch (error) {
  if (error instanceof CommanderError) process.exitCode = error.exitCode === 0 ? 0 : 2;
  else if (!(error instanceof ClosedPipe)) {
    warn((error as Error).message);
    process.exitCode = error instanceof UsageError ? 2 : 1;
  }
}
