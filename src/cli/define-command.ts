import type { Command } from 'commander';
import type { Flags } from '../app/setting.ts';

export const METER = ['--meter <meter>', 'receipts or attempts'] as const;
export const JSON_OUTPUT = ['--json', 'print JSON'] as const;
export const RECEIPTS = ['--receipts <file>', 'answer from this file alone, and store nothing'] as const;
export const CONFIG = ['--config <file>', 'as --receipts, with the file that this inferrail.yaml names'] as const;

export const collect = (value: string, earlier: string[] = []): string[] => [...earlier, value];
export const example = (args: string): string => `\nExample:\n  turnledger ${args}`;

type Run = (flags: Flags, ...args: string[]) => Promise<void>;

/** A command loads its modules when it runs, so that --help and --version load none. */
export function command(
  parent: Command,
  usage: string,
  description: string,
  args: string,
  load: () => Promise<Run>,
): Command {
  const added = parent.command(usage).description(description).addHelpText('after', example(args));
  return added.action(async () => (await load())(added.optsWithGlobals(), ...added.args));
}
