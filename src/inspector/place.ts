// Back returns to the row that was at the top, and not to a pixel: a windowed list only guesses its height.
interface Place {
  /** The `data-place` of the first element in view. */
  key: string;
  top: number;
}

const SEEK_MS = 3000;
const SCROLL_INPUTS = ['wheel', 'keydown', 'pointerdown'];

const places = new Map<string, Place | undefined>();
let sought: Place | undefined;

history.scrollRestoration = 'manual';

const marked = (): HTMLElement[] => [...document.querySelectorAll<HTMLElement>('[data-place]')];

/** What a windowed list must draw, wherever it is. */
export const soughtKey = (): string | undefined => sought?.key;

export const stopSeeking = (): void => {
  sought = undefined;
};

/** Call it while the page of `left` is still drawn. */
export function notePlace(left: string): void {
  const first = marked().find((element) => element.getBoundingClientRect().bottom > 0);
  const place = first && { key: first.dataset.place as string, top: first.getBoundingClientRect().top };
  places.set(left, scrollY > 0 ? place : undefined);
}

/** Scrolls to the place that `url` had, once its row is drawn, unless the reader moves first. */
export function seekPlace(url: string): void {
  const place = places.get(url);
  const deadline = Date.now() + SEEK_MS;
  sought = place;
  const hold = (): void => {
    if (!place || sought !== place) return;
    const top = marked()
      .find((element) => element.dataset.place === place.key)
      ?.getBoundingClientRect().top;
    if (top !== undefined) scrollBy(0, top - place.top);
    if (Date.now() > deadline) stopSeeking();
    // Its neighbours are drawn a moment later, and may move it.
    else requestAnimationFrame(top === undefined || Math.abs(top - place.top) >= 1 ? hold : stopSeeking);
  };
  requestAnimationFrame(hold);
}

for (const type of SCROLL_INPUTS) addEventListener(type, stopSeeking, { passive: true });
