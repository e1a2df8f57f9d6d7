import type { VNode } from 'preact';
import { useId, useLayoutEffect, useState } from 'preact/hooks';
import { useQuery } from '../api/use-query.ts';
import { AttributeHintsDocument } from '../documents.generated.ts';
import { change } from '../route.ts';
import { attributeParam } from '../scope.ts';

function pairOf(text: string): { name?: string; value: string } {
  const [, name, value = ''] = /^([^=]+)=(.*)$/.exec(text) ?? [];
  return { name: name?.trim() || undefined, value: value.trim() };
}

/** The names in use, and once a name is typed, its values. */
function Hints({ text }: { text: string }): VNode {
  const { name, value } = pairOf(text);
  const variables = { name: name ?? '', prefix: value, hasName: name !== undefined };
  const { data } = useQuery(AttributeHintsDocument, variables, { once: true });
  const hints =
    data?.attributeValues?.map((each) => `${name}=${each}`) ??
    [...new Set([...(data?.ofAttempts ?? []), ...(data?.ofReceipts ?? [])])].map((each) => `${each}=`);
  return (
    <>
      {hints.map((hint) => (
        <option key={hint} value={hint} />
      ))}
    </>
  );
}

/** A whole pair becomes a chip on Enter or on leaving the box. Text that stays in the box is marked as not applied. */
export function AttributeField(): VNode {
  const hints = useId();
  const [text, setText] = useState('');
  const [hasFocus, setFocus] = useState(false);
  useLayoutEffect(() => setText(''), [location.hash]);
  const apply = (): void => {
    const { name, value } = pairOf(text);
    if (!name || !value) return;
    change({ [attributeParam(name)]: value });
    setText('');
  };
  return (
    <label class={text ? 'unapplied' : undefined}>
      <span>{text ? 'Not applied yet' : 'Attribute'}</span>
      <input
        aria-label="Attribute"
        placeholder="name=value"
        list={hints}
        value={text}
        onInput={(event) => setText(event.currentTarget.value)}
        onChange={apply}
        onKeyDown={(event) => event.key === 'Enter' && apply()}
        onFocus={() => setFocus(true)}
        onBlur={() => setFocus(false)}
      />
      <datalist id={hints}>{hasFocus && <Hints text={text} />}</datalist>
    </label>
  );
}
