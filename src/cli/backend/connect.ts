import { setTimeout } from 'node:timers/promises';
import { ClosedPipe, CommandFailure } from '../../app/errors.ts';
import type { Flags } from '../../app/setting.ts';
import { projectSetting, type Target, target } from '../../app/settings.ts';
import { clientToken } from '../../app/token-settings.ts';
import { isUnavailable } from '../../store/errors.ts';
import { warn } from '../output/terminal.ts';
import type { Backend } from './backend.ts';
import { Unreachable } from './http.ts';
import { remoteBackend } from './remote.ts';

export interface ConnectOptions {
  /** In place of the one that the flags name. */
  target?: Target;
  /** The command never ends by itself, so it shares a data folder and outlasts any outage. */
  endless?: boolean;
  /** It works on the store's projects, not in one. */
  anyProject?: boolean;
  signal?: AbortSignal;
}

const RETRY_FOR_MS = 60_000;
const LONGEST_PAUSE_MS = 2000;
const HAND_OVER_MS = 10_000;

async function open(flags: Flags, place: Target, { endless, anyProject, signal }: ConnectOptions): Promise<Backend> {
  const project = anyProject || place.kind === 'memory' ? undefined : projectSetting(flags);
  if (place.kind === 'server') return remoteBackend({ url: place.url, token: clientToken(flags), project });
  const openInProcess = async (): Promise<Backend> => {
    const { localBackend, localBackendWithJobs, openForCommand } = await import('./local.ts');
    const opened = await openForCommand(flags, place, project);
    if (!endless) return localBackend(opened);
    if (place.kind !== 'folder') return localBackendWithJobs(opened);
    return (await import('./share-folder.ts')).shareFolder(flags, place.path, opened).catch(async (error) => {
      await opened.projects.store.close();
      throw error;
    });
  };
  if (place.kind !== 'folder') return openInProcess();
  const { waitForFolder, isServeWaiting } = await import('../../app/data-folder.ts');
  return waitForFolder(place.path, {
    open: async () => (endless && isServeWaiting(place.path) ? undefined : openInProcess()),
    onHeld: (server) => server && remoteBackend({ ...server, token: server.token ?? clientToken(flags), project }),
    onWait: warn,
    signal,
  });
}

function delayed(signal: AbortSignal, ms: number): AbortSignal {
  const later = new AbortController();
  signal.addEventListener('abort', () => setTimeout(ms, undefined, { ref: false }).then(() => later.abort()));
  return later.signal;
}

/** Opens on first use, and repeats a call that meets a transient fault. Every call is safe to repeat. */
function connect(flags: Flags, options: ConnectOptions): Backend {
  const place = options.target ?? target(flags);
  let opening: Promise<Backend> | undefined;
  // An address where nothing ever answered is more likely mistyped than restarting.
  let isKnownAddress = place.kind !== 'server';
  let { signal } = options;
  // A stop ends any wait at once, but a folder that we have used may only be changing hands.
  const signalOnceOpen = signal && place.kind === 'folder' ? delayed(signal, HAND_OVER_MS) : signal;

  async function withRetries<Result>(call: (backend: Backend) => Promise<Result>): Promise<Result> {
    let giveUpAt: number | undefined;
    for (let round = 0; ; round++) {
      opening ??= open(flags, place, { ...options, signal });
      const current = opening;
      const backend = await current;
      signal = signalOnceOpen;
      try {
        const result = await call(backend);
        isKnownAddress = true;
        return result;
      } catch (error) {
        giveUpAt ??= options.endless ? Number.POSITIVE_INFINITY : Date.now() + RETRY_FOR_MS;
        const isTransient = error instanceof Unreachable ? isKnownAddress : isUnavailable(error);
        if (!isTransient || signal?.aborted || Date.now() > giveUpAt) throw error;
        if (round === 2) warn(`${(error as Error).message || 'The database is away.'} Still trying.`);
        // The folder may have another holder by now, or none.
        if (error instanceof Unreachable && opening === current) {
          opening = undefined;
          await backend.close();
        }
        await setTimeout(Math.min(100 * 2 ** round, LONGEST_PAUSE_MS));
      }
    }
  }

  return {
    query: (document, variables) => withRetries((backend) => backend.query(document, variables)),
    policy: () => withRetries((backend) => backend.policy()),
    append: (entries) => withRetries((backend) => backend.append(entries)),
    catchUp: () => withRetries((backend) => backend.catchUp()),
    findImported: (asked) => withRetries((backend) => backend.findImported(asked)),
    rememberImported: (files) => withRetries((backend) => backend.rememberImported(files)),
    exportTo: (write) =>
      withRetries(async (backend) => {
        let hasBegun = false;
        const writeAndNoteStart = (text: string): Promise<void> => {
          hasBegun = true;
          return write(text);
        };
        await backend.exportTo(writeAndNoteStart).catch((error) => {
          if (!hasBegun || error instanceof ClosedPipe) throw error;
          throw new CommandFailure(`The export broke off, and is not whole: ${error.message}`);
        });
      }),
    close: async () => (await opening?.catch(() => undefined))?.close(),
  };
}

/** Print after it returns: a slow reader of the output must not keep the data folder from others. */
export async function withBackend<Result>(
  flags: Flags,
  work: (backend: Backend) => Promise<Result>,
  options: ConnectOptions = {},
): Promise<Result> {
  const backend = connect(flags, options);
  try {
    return await work(backend);
  } finally {
    await backend.close();
  }
}
