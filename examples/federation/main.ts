// With `npm start -- --demo` running: node examples/federation/main.ts [URL]
import { startGateway } from './gateway.ts';
import { startTickets } from './tickets.ts';

const ledgerUrl = process.argv[2] ?? 'http://127.0.0.1:4000';
const token = process.env.TURNLEDGER_TOKEN;

const query = `{
  tickets { title transaction { meter cost { certainty atLeastUsd atMostUsd } } }
  session(id: "fix-login-bug") { totals { failedTurns } tickets { title } }
}`;

const tickets = await startTickets([
  { id: 'bug_9281', title: 'Login fails', sessionId: 'fix-login-bug' },
  { id: 'bug_9282', title: 'No agent has worked on this' },
]);
const gateway = await startGateway([
  { name: 'turnledger', url: new URL('/graphql', ledgerUrl).href, token },
  { name: 'tickets', url: tickets.url },
]);

const response = await fetch(gateway.url, {
  method: 'POST',
  headers: { 'content-type': 'application/json', ...(token && { authorization: `Bearer ${token}` }) },
  body: JSON.stringify({ query }),
});
console.log(JSON.stringify(await response.json(), null, 2));
await Promise.all([gateway.close(), tickets.close()]);
