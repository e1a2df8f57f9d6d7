import type { ComponentChildren, RefObject, VNode } from 'preact';
import { useEffect, useLayoutEffect, useMemo, useRef, useState } from 'preact/hooks';
import { count } from '../../display/units.ts';
import type { Paged } from '../api/use-query.ts';
import { soughtKey } from '../place.ts';

/** Whether the element is within `marginPx` of the viewport: by default, about a screen. */
export function useNear(element: RefObject<Element | null>, { initially = false, marginPx = 700 } = {}): boolean {
  const [near, setNear] = useState(initially);
  useLayoutEffect(() => {
    const observer = new IntersectionObserver((entries) => setNear(entries.at(-1)?.isIntersecting ?? false), {
      rootMargin: `${marginPx}px 0px`,
    });
    if (element.current) observer.observe(element.current);
    return () => observer.disconnect();
  }, [element]);
  return near;
}

interface WindowedProps<Item> {
  items: readonly Item[];
  /** How many items appear and disappear together. */
  batch: number;
  /** A guess in pixels, used until the item has been shown. */
  heightOf(item: Item): number;
  /** An item's `data-place`, by which Back finds it again. */
  keyOf?(item: Item): string | undefined;
  /** The key of an item to show wherever it is. */
  pinned?: string;
  /** Goes down by one for each item that is put in front, so that the others stay in their batches. */
  firstNumber?: number;
  inTable?: boolean;
  children(item: Item): ComponentChildren;
}

function Batch<Item>(props: WindowedProps<Item> & { isFirst: boolean }): VNode {
  const { items, keyOf, heightOf, pinned, inTable, children, isFirst } = props;
  const element = useRef<HTMLTableSectionElement & HTMLDivElement>(null);
  const near = useNear(element, { initially: isFirst });
  const wasShown = useRef(false);
  const height = useRef<number>(null);
  const wanted = [pinned, soughtKey()].filter(Boolean);
  const isWanted = wanted.length > 0 && keyOf && items.some((item) => wanted.includes(keyOf(item)));
  const shown = near || isWanted || Boolean(element.current?.contains(document.activeElement));
  if (wasShown.current && !shown) height.current = element.current?.getBoundingClientRect().height ?? null;
  wasShown.current = shown;

  const gap = shown
    ? undefined
    : { height: `${height.current ?? items.reduce((sum, item) => sum + heightOf(item), 0)}px` };
  if (inTable) return <tbody ref={element}>{shown ? items.map(children) : <tr style={gap} />}</tbody>;
  return (
    <div ref={element} style={gap}>
      {shown && items.map(children)}
    </div>
  );
}

/** A list of any length, of which only the batches near the viewport are in the document. */
export function Windowed<Item>(props: WindowedProps<Item>): VNode {
  const { items, batch, firstNumber = 0 } = props;
  const firstBatch = Math.floor(firstNumber / batch);
  const batches = useMemo(() => {
    const before = firstNumber - firstBatch * batch;
    return Array.from({ length: items.length && Math.ceil((before + items.length) / batch) }, (_, at) =>
      items.slice(Math.max(at * batch - before, 0), (at + 1) * batch - before),
    );
  }, [items, batch, firstNumber]);
  return (
    <>
      {batches.map((part, at) => (
        <Batch key={firstBatch + at} {...props} items={part} isFirst={at === 0} />
      ))}
    </>
  );
}

function MoreButton({ label, more, onScroll }: { label: string; more(): void; onScroll: boolean }): VNode {
  const button = useRef<HTMLButtonElement>(null);
  const near = useNear(button);
  useEffect(() => {
    if (near && onScroll) more();
  }, [near]);
  return (
    <button ref={button} type="button" class="more" onClick={more}>
      {label}
    </button>
  );
}

/** Asks for the next page when the end of a list comes into view, or on a click if more follows the list. */
export function More<Result, Item>({
  of,
  onScroll = true,
}: {
  of: Paged<Result, Item>;
  onScroll?: boolean;
}): VNode | null {
  if (!of.data?.hasMore) return null;
  const label = `Show more (${count(of.data.items.length)} of ${count(of.data.totalCount)})`;
  return <MoreButton key={onScroll && of.data.items.length} label={label} more={of.more} onScroll={onScroll} />;
}
