import type { RefObject, VNode } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import { change, type Params } from '../route.ts';

export interface Field {
  label: string;
  name: string;
  params: Params;
}

/** For a box that people type in. Whenever the URL changes, it shows what is applied and nothing else. */
export function useApplied(value: string): RefObject<HTMLInputElement | null> {
  const input = useRef<HTMLInputElement>(null);
  useLayoutEffect(() => {
    if (input.current && input.current.value !== value) input.current.value = value;
  }, [value, location.hash]);
  return input;
}

/** The first option is the default, and leaves the URL clean. */
export function Choice(props: Field & { options: Record<string, string>; pick?(value: string): void }): VNode {
  const { label, name, params, options } = props;
  const [fallback] = Object.keys(options);
  const pick = props.pick ?? ((value: string) => change({ [name]: value === fallback ? undefined : value }));
  return (
    <label>
      <span>{label}</span>
      <select aria-label={label} value={params[name] ?? fallback} onChange={(event) => pick(event.currentTarget.value)}>
        {Object.entries(options).map(([value, text]) => (
          <option key={value} value={value}>
            {text}
          </option>
        ))}
      </select>
    </label>
  );
}

/** Applied on Enter, on leaving the box, and on clearing it. */
export function Text({ label, name, params }: Field): VNode {
  const input = useApplied(params[name] ?? '');
  const apply = (): void => change({ [name]: input.current?.value.trim() || undefined });
  return (
    <label>
      <span>{label}</span>
      <input ref={input} type="search" placeholder="any" onChange={apply} onSearch={apply} />
    </label>
  );
}
