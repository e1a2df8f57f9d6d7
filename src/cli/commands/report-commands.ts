import type { Command } from 'commander';
import { CONFIG, command, JSON_OUTPUT, METER, RECEIPTS } from '../define-command.js';

export function addReportCommands(program: Command): void {
  command(
    program,
    'report',
    'Sum requests, tokens and cost, in one table for each meter that has data',
    'report --by day --from 2026-03-01 --to 2026-04-01 --time-zone Europe/Paris',
    async () => (await import('./report.js')).report,
  )
    .option(
      '--by <dimension>',
      'provider, model, requested_model, agent, error_class, route, day, week, or an attribute as NAME or attribute:NAME (default: totals only)',
    )
    .option(...METER)
    .option('--from <date>', 'at or after this date or time')
    .option('--to <date>', 'before this date or time')
    .option('--time-zone <zone>', 'the IANA zone of days and dates (default: UTC)')
    .option(...RECEIPTS)
    .option(...CONFIG)
    .option('--csv', 'print CSV')
    .option(...JSON_OUTPUT);
}
