import { Command } from 'commander';
import manifest from '../../package.json' with { type: 'json' };
import { printable } from '../display/printable.ts';
import { addReportCommands } from './commands/report-commands.ts';
import { CONFIG, collect, command, example, JSON_OUTPUT, METER, RECEIPTS } from './define-command.ts';

export const program = new Command('turnledger')
  .version(manifest.version)
  .description(manifest.description)
  .option('--data-dir <folder>', 'the folder of the embedded store')
  .option('--database-url <url>', 'a PostgreSQL database, in place of the embedded store')
  .option('--url <url>', 'a running server; its token goes in TURNLEDGER_TOKEN')
  .option('--project <name>', "the project to work in (default: the token's, or else default)")
  .addHelpText('after', example('import --agents && turnledger report --by model'))
  .configureHelp({ showGlobalOptions: true })
  .configureOutput({ outputError: (text, write) => write(text.split('\n').map(printable).join('\n')) })
  .exitOverride();

command(program, 'serve', 'Run the server', 'serve --demo', async () => (await import('../app/serve.ts')).serve)
  .option('--port <port>', 'the port to listen on (default: 4000)')
  .option('--host <address>', 'the address to listen on (default: 127.0.0.1)')
  .option('--demo', 'serve sample ledgers from a throw-away store');

command(
  program,
  'import [path...]',
  "Read coding agents' transcripts, ledgers and saved traces from files, folders, or - for standard input",
  'import runtime.sqlite --attribute task_id=bug_9281',
  async () => (await import('./commands/import.ts')).importFiles,
)
  .option('--agents', "find Claude Code's and Codex's transcripts on this machine")
  .option('--again', 'also read the transcripts that have not changed since the last import')
  .option('--attribute <name=value>', 'set on every record that lacks it; may be repeated', collect)
  .option('--follow', 'keep reading as files grow or appear, until Ctrl-C')
  .option(...JSON_OUTPUT);

command(
  program,
  'sessions',
  'List sessions, most recently active first',
  'sessions --failed --limit 10',
  async () => (await import('./commands/sessions.ts')).sessions,
)
  .option('--failed', 'only those with a failed turn')
  .option('--limit <count>', 'at most so many (default: all)')
  .option(...JSON_OUTPUT);

command(
  program,
  'trace <session-id>',
  "Draw a session's turns, agents and steps, and mark what failed. A trace id finds its turns in any session",
  'trace session_42',
  async () => (await import('./commands/trace.ts')).trace,
).option(...JSON_OUTPUT);

command(
  program,
  'transaction <task-id>',
  'Show what one task cost',
  'transaction bug_9281 --json',
  async () => (await import('./commands/transaction.ts')).transaction,
)
  .option('--attribute-name <name>', 'the attribute that names a task (default: task_id)')
  .option(METER[0], `${METER[1]} (default: the one that saw more of the task)`)
  .option(...RECEIPTS)
  .option(...CONFIG)
  .option(...JSON_OUTPUT);

addReportCommands(program);

command(
  program,
  'export',
  'Print everything stored, as JSON Lines that import restores',
  'export > backup.jsonl',
  async () => (await import('./commands/export.ts')).exportAll,
).option('--json', 'changes nothing: the export is always JSON Lines');

command(
  program,
  'erase',
  'Delete sessions and receipts, after showing how many and asking',
  'erase --attribute customer=acme',
  async () => (await import('./commands/erase.ts')).erase,
)
  .option('--session <id>', 'this session, and the receipts that name it', collect)
  .option('--attribute <name=value>', 'the sessions and receipts that carry this attribute', collect)
  .option('--before <date>', 'sessions last active, and receipts recorded, before this date or time (UTC)', collect)
  .option('--yes', 'do not ask');

const prices = program.command('prices').description('Work with prices').addHelpText('after', example('prices fill'));

command(
  prices,
  'fill',
  'Price the attempts, of ledgers and of traces, that have tokens and no cost',
  'prices fill',
  async () => (await import('./commands/maintenance.ts')).fillPrices,
).option(...JSON_OUTPUT);

command(
  prices,
  'redo',
  "Price one model's attempts again at the prices in force, after showing the difference and asking",
  'prices redo --model gpt-4o --from 2026-03-01',
  async () => (await import('./commands/redo-prices.ts')).redoPrices,
)
  .option('--model <id>', 'the model, as report --by model shows it (required)')
  .option('--from <date>', 'completed at or after this date or time (UTC)')
  .option('--to <date>', 'completed before this date or time (UTC)')
  .option('--yes', 'do not ask')
  .option(...JSON_OUTPUT);

command(
  program,
  'rebuild',
  'Remake every summary from the stored records',
  'rebuild',
  async () => (await import('./commands/maintenance.ts')).rebuild,
).option(...JSON_OUTPUT);

const project = program
  .command('project')
  .description('Work with projects')
  .addHelpText('after', example('project list'));
const projectCommands = () => import('./commands/project.ts');

command(
  project,
  'create <name>',
  'Make an empty project',
  'project create support-bot',
  async () => (await projectCommands()).createProject,
);

command(
  project,
  'list',
  'List the projects',
  'project list',
  async () => (await projectCommands()).listProjects,
).option(...JSON_OUTPUT);

command(
  project,
  'drop <name>',
  'Delete a project with all its records, after asking',
  'project drop support-bot',
  async () => (await projectCommands()).dropProject,
).option('--yes', 'do not ask');

command(
  program,
  'token',
  'Print a token signed with TURNLEDGER_JWT_SECRET',
  'token --only customer=acme --expires 15m',
  async () => (await import('./commands/token.ts')).makeToken,
)
  .option('--scope <scope>', 'read, write or admin; may be repeated (default: read)', collect)
  .option('--only <name=value>', 'it reads only what carries this attribute; may be repeated', collect)
  .option('--expires <time>', 'how long it lasts, such as 15m, 12h or 30d (default: 1h)');

command(
  program,
  'schema',
  "Print the API's schema",
  'schema --subgraph > turnledger.graphql',
  async () => (await import('./commands/schema.ts')).schema,
).option('--subgraph', 'as a federation gateway sees it');
