import type { ComponentChildren, VNode } from 'preact';
import { useId, useLayoutEffect, useRef, useState } from 'preact/hooks';

interface ExactProps {
  /** The API's decimals, by label. */
  amounts: Record<string, string | null>;
  more?: ComponentChildren;
}

function Panel({ amounts, more }: ExactProps): VNode {
  const fields = useRef<HTMLSpanElement>(null);
  useLayoutEffect(() => fields.current?.querySelector('input')?.focus({ preventScroll: true }), []);
  return (
    <>
      <span ref={fields} class="amounts">
        {Object.entries(amounts).map(
          ([label, usd]) =>
            usd !== null && (
              <label key={label}>
                <span>{label}, $</span>
                <input readOnly value={usd} onFocus={(event) => event.currentTarget.select()} />
              </label>
            ),
        )}
      </span>
      {more}
    </>
  );
}

/** A figure that opens, by click or key, on all its digits. They come selected, ready to copy. */
export function Exact({ children, ...panel }: ExactProps & { children: ComponentChildren }): VNode {
  const id = useId();
  const [isOpen, setOpen] = useState(false);
  return (
    <>
      <button type="button" class="exact" popovertarget={id}>
        {children}
      </button>
      <span id={id} class="card panel" popover="auto" onToggle={(event) => setOpen(event.newState === 'open')}>
        {isOpen && <Panel {...panel} />}
      </span>
    </>
  );
}
