import type { Backend } from './backend.ts';

export interface HiddenSpanWatch {
  /** Append through this one. */
  backend: Backend;
  /** Catches up, and tells how many more spans show in no session than before the first span was sent. */
  catchUp(): Promise<number>;
}

export function watchHiddenSpans(backend: Backend): HiddenSpanWatch {
  let before: ReturnType<Backend['catchUp']> | undefined;
  let mostAdded = 0;
  const append: Backend['append'] = async (entries) => {
    const spans = entries.filter(({ kind }) => kind === 'span').length;
    if (spans === 0) return backend.append(entries);
    // Only now, so that an import without spans waits for no one else's pending turns before it begins.
    before ??= backend.catchUp();
    await before;
    const result = await backend.append(entries);
    mostAdded += Math.min(spans, result.accepted);
    return result;
  };
  return {
    backend: { ...backend, append },
    async catchUp() {
      const { hiddenSpans: now = 0 } = await backend.catchUp();
      const added = now - ((await before)?.hiddenSpans ?? now);
      // The count is the whole store's, and others may have sent spans meanwhile.
      return Math.max(Math.min(added, mostAdded), 0);
    },
  };
}
