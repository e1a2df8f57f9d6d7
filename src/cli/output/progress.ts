import { createRequire } from 'node:module';
import { basename } from 'node:path';
import type * as CliProgress from 'cli-progress';
import { printable } from '../../display/printable.ts';
import { counted } from '../../display/units.ts';

const STEPS = 1000;
const WHOLE = { before: 0, share: 1 };

/** One bar on standard error, drawn only on a terminal. */
export class Progress {
  records = 0;
  #part = WHOLE;
  #bar: CliProgress.SingleBar | undefined;

  /** The next file has `size` of the `total` bytes that the bar stands for, and `done` came before it. */
  startPart(done: number, size: number, total: number): void {
    this.#part = { before: done / total, share: size / total };
  }

  /** `fraction` is of the file, and is unknown for a pipe. */
  show(file: string, fraction: number | undefined): void {
    if (!process.stderr.isTTY) return;
    const payload = { file: printable(basename(file)), records: counted(this.records, 'record') };
    const value = (this.#part.before + Math.min(fraction ?? 0, 1) * this.#part.share) * STEPS;
    if (this.#bar) {
      this.#bar.update(value, payload);
      return;
    }
    // Loaded only now, since an import that finds nothing new is mostly start-up.
    const { SingleBar, Presets }: typeof CliProgress = createRequire(import.meta.url)('cli-progress');
    const format = `${fraction === undefined ? '' : '{bar} {percentage}%  '}{records}  {file}`;
    this.#bar = new SingleBar({ format, barsize: 24, clearOnComplete: true, linewrap: true }, Presets.shades_classic);
    this.#bar.start(STEPS, value, payload);
  }

  /** Takes the bar off the screen until it is next shown. */
  clear(): void {
    this.#bar?.stop();
    this.#bar = undefined;
  }

  finish(): void {
    this.clear();
    this.records = 0;
    this.#part = WHOLE;
  }
}
