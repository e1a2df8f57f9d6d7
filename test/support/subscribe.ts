import { expect, onTestFinished } from 'vitest';
import { PATIENTLY } from './load.ts';

/** Opens a subscription. `events` fills as they come, and `ended` tells whether the stream was `complete` or `broken`. */
export async function subscribe(client, query, variables?) {
  const body = JSON.stringify({ query, variables });
  const response = await client.post('/graphql', 'application/json', body, { accept: 'text/event-stream' });
  const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
  const events = [];
  const ended = (async () => {
    for (let rest = ''; ;) {
      const { value, done } = await reader.read().catch(() => ({ done: true }));
      if (done) return 'broken';
      const messages = (rest + value).split('\n\n');
      rest = messages.pop();
      for (const message of messages) {
        if (message.startsWith('event: complete')) return 'complete';
        if (message.startsWith('event: next')) events.push(JSON.parse(message.slice(message.indexOf('data: ') + 6)));
      }
    }
  })();
  const close = () => reader.cancel().catch(() => {});
  onTestFinished(close);
  return { status: response.status, events, ended, close, latest: () => expect.poll(() => events.at(-1), PATIENTLY) };
}
