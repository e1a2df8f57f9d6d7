import type { VNode } from 'preact';
import { useEffect, useRef } from 'preact/hooks';
import { type Access, giveToken } from '../api/access.ts';
import { Heading } from '../parts/layout.tsx';

export function TokenPrompt({ access }: { access: Access }): VNode {
  const input = useRef<HTMLInputElement>(null);
  useEffect(() => input.current?.focus(), []);
  const submit = (event: SubmitEvent): void => {
    event.preventDefault();
    giveToken((input.current?.value ?? '').trim().replace(/^Bearer +/, ''));
  };
  return (
    <form class="card prompt" onSubmit={submit}>
      <Heading title="This server needs a token" />
      <p class="muted">Give a token with read access. It is kept until you close this tab.</p>
      {access.token && (
        <p class="notice bad" role="alert">
          {access.refusal}
        </p>
      )}
      <label>
        <span>Token</span>
        <input
          ref={input}
          type="password"
          required
          pattern="\s*[!-~][ -~]*"
          title="Printable ASCII"
          autocomplete="off"
        />
      </label>
      <button type="submit" class="primary">
        Continue
      </button>
    </form>
  );
}
