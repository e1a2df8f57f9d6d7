#!/usr/bin/env node
import { setFlagsFromString } from 'node:v8';
import { CommanderError } from 'commander';
import { ClosedPipe, UsageError } from '../app/errors.ts';
import { warn } from './output/terminal.ts';
import { program } from './program.ts';

// On a large machine V8 lets the heap reach four times what is live before it collects. Twice costs little time.
setFlagsFromString('--heap-growing-percent=100');

try {
  await program.parseAsync();
} catch (error) {
  if (error instanceof CommanderError) process.exitCode = error.exitCode === 0 ? 0 : 2;
  else if (!(error instanceof ClosedPipe)) {
    warn((error as Error).message);
    process.exitCode = error instanceof UsageError ? 2 : 1;
  }
}
