import type { QueryClient } from '@tanstack/preact-query';
import type { VNode } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { type Delay, delayOf } from '../api/policy.ts';
import { moment } from '../local-time.ts';

const LOOK_EVERY_MS = 500;

/** The one place that says when the page is behind the store. It is fixed to the window. */
export function DelayNotice({ clients }: { clients: QueryClient[] }): VNode | null {
  const [delay, setDelay] = useState<Delay>();
  // A hung request ages without any event.
  useEffect(() => {
    const timer = setInterval(() => setDelay(delayOf(clients)), LOOK_EVERY_MS);
    return () => clearInterval(timer);
  }, clients);
  if (!delay) return null;
  const { cause, readAt } = delay;
  return (
    <p class={`notice delay ${cause ? 'bad' : 'warn'}`} role="alert">
      <b>{cause ?? 'Waiting for the server.'}</b> {readAt && `These figures are from ${moment(readAt)}.`}{' '}
      {cause && 'Trying again…'}
    </p>
  );
}
