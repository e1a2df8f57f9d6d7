import { existsSync } from 'node:fs';
import { ClosedPipe, CommandFailure } from '../../app/errors.ts';
import type { Flags } from '../../app/setting.ts';
import { target } from '../../app/settings.ts';
import { stopSignal } from '../../app/stop-signal.ts';
import { printableJson } from '../../display/printable.ts';
import { withBackend } from '../backend/connect.ts';
import { write } from '../output/terminal.ts';

// Not JSON, so that an import of what was written is rejected at its end too.
const BROKEN_OFF = '\n{"turnledger": "this export broke off, and is not whole"\n';

export async function exportAll(flags: Flags): Promise<void> {
  const place = target(flags);
  // Opening would create it, and a mistyped name would give an empty backup.
  if (place.kind === 'folder' && !existsSync(place.path))
    throw new CommandFailure(`There is no store in ${place.path}.`);
  let stop: AbortSignal | undefined;
  try {
    await withBackend(flags, (backend) =>
      backend.exportTo(async (text) => {
        // Until something is written, a signal may as well end the process.
        stop ??= stopSignal();
        if (stop.aborted) throw new CommandFailure(`stopped by ${stop.reason}`);
        await write(process.stdout.isTTY ? printableJson(text) : text);
      }),
    );
  } catch (error) {
    if (stop && !(error instanceof ClosedPipe)) await write(BROKEN_OFF).catch(() => {});
    throw error;
  }
}
