import type { Command } from 'commander';
import { CONFIG, collect, command, JSON_OUTPUT, METER, RECEIPTS } from '../define-command.ts';

const withReportFlags = (report: Command, dimensions: string): Command =>
  report
    .option(
      '--by <dimension>',
      `${dimensions}, hour, day, week, month, or an attribute as NAME or attribute:NAME; may be repeated`,
      collect,
    )
    .option(
      '--where <name=value>',
      'only with this attribute; may be repeated, and two values of one mean either',
      collect,
    )
    .option('--from <date>', 'at or after this date or time')
    .option('--to <date>', 'before this date or time')
    .option('--time-zone <zone>', 'the IANA zone of periods and dates (default: UTC)')
    .option('--csv', 'print CSV')
    .option(...JSON_OUTPUT);

export function addReportCommands(program: Command): void {
  const report = command(
    program,
    'report',
    'Sum requests, tokens and cost, in one table for each meter that has data',
    'report --by month --by customer --from 2026-01-01 --time-zone Europe/Paris',
    async () => (await import('./report.ts')).report,
  );
  withReportFlags(report, 'provider, model, requested_model, agent, session, outcome, error_class, route')
    .option('--cache', 'also cached tokens, and what the cache saved')
    .option('--latency', 'also percentiles of latency and of time to first token')
    .option(...METER)
    .option(...RECEIPTS)
    .option(...CONFIG);

  const tools = command(
    program,
    'tools',
    'Count tool calls, with how many failed and how long they took',
    'tools --by week --by tool --where customer=acme',
    async () => (await import('./tools.ts')).tools,
  );
  withReportFlags(tools, 'tool (the default), agent, error_class');

  const turns = command(
    program,
    'turns',
    'Count turns, with their cost, cost per turn and duration',
    'turns --by release',
    async () => (await import('./turns.ts')).turns,
  );
  withReportFlags(turns, 'status (the default)');

  const failures = command(
    program,
    'failures',
    'Group failed turns by what failed, with what they cost',
    'failures --from 2026-03-01',
    async () => (await import('./turns.ts')).failures,
  );
  withReportFlags(failures, 'first (the default) or last for which failure is the cause; beside it');
}
