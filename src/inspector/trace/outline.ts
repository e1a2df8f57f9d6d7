import { useReducer } from 'preact/hooks';

/** By row key: whose details are open, and which runs are folded. */
type Outline = Record<'open' | 'folded', ReadonlySet<string>>;

const UNTOUCHED: Outline = { open: new Set(), folded: new Set() };

// Outside any component, since a turn leaves the document when it scrolls away and on the way to another page.
const outlines = new Map<string, Outline>();

export function useOutline(turnId: string): Outline & { set(part: keyof Outline, key: string, isOn: boolean): void } {
  const [, redraw] = useReducer((draws: number) => draws + 1, 0);
  return {
    ...(outlines.get(turnId) ?? UNTOUCHED),
    set(part, key, isOn) {
      const outline = outlines.get(turnId) ?? UNTOUCHED;
      if (outline[part].has(key) === isOn) return;
      const keys = new Set(outline[part]);
      keys[isOn ? 'add' : 'delete'](key);
      outlines.set(turnId, { ...outline, [part]: keys });
      redraw(undefined);
    },
  };
}
