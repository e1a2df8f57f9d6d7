import { createWriteStream, fstatSync } from 'node:fs';
import { styleText } from 'node:util';
import { ClosedPipe, CommandFailure } from '../../app/errors.ts';
import { printable, printableJson } from '../../display/printable.ts';

export type Style = 'bold' | 'dim' | 'red' | 'yellow' | 'cyan';

export const styled = (style: Style, text: string): string =>
  process.stdout.isTTY && !process.env.NO_COLOR && process.stdout.hasColors() ? styleText(style, text) : text;

// On a file, `process.stdout` does not notice a write that a full disk cut short.
const stdout: NodeJS.WritableStream = fstatSync(1).isFile()
  ? createWriteStream('', { fd: 1, autoClose: false })
  : process.stdout;
// A failed result is reported by `write`; a failed warning has nowhere to go.
for (const stream of [stdout, process.stderr]) stream.on('error', () => {});

/** Resolves when standard output has taken the text. */
export const write = (text: string): Promise<void> =>
  new Promise((resolve, reject) =>
    stdout.write(text, (error?: NodeJS.ErrnoException | null) => {
      if (!error) resolve();
      else if (error.code === 'EPIPE') reject(new ClosedPipe());
      else reject(new CommandFailure(`Cannot write the output: ${error.message}`));
    }),
  );

export const printLines = (lines: readonly string[]): Promise<void> => write(`${lines.join('\n')}\n`);

export const printJson = (value: unknown): Promise<void> => write(`${printableJson(JSON.stringify(value, null, 2))}\n`);

export const warn = (message: string): void => void process.stderr.write(`turnledger: ${printable(message)}\n`);
