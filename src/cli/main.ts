#!/usr/bin/env node
import { Command } from 'commander';
import manifest from '../../package.json' with { type: 'json' };
import { UsageError } from './errors.js';

const program = new Command('turnledger').version(manifest.version).description(manifest.description);

program
  .command('serve')
  .description('Run the server')
  .option('--port <port>', 'the port to listen on (default: 4000)')
  .option('--host <address>', 'the address to listen on (default: 127.0.0.1)')
  .option('--demo', 'serve sample ledgers from a throw-away store')
  .option('--data-dir <folder>', 'the folder of the embedded store')
  .option('--database-url <url>', 'a PostgreSQL database, in place of the embedded store')
  .action(async (flags) => (await import('./serve.js')).serve(flags));

try {
  await program.parseAsync();
} catch (error) {
  process.stderr.write(`turnledger: ${(error as Error).message}\n`);
  process.exitCode = error instanceof UsageError ? 2 : 1;
}
