import pg from 'pg';
import { sqlStateOf, Unavailable } from '../errors.ts';
import { afterListeningFor } from './time-limits.ts';

const { INT8, NUMERIC, UUID } = pg.types.builtins;
const types = new pg.TypeOverrides();
types.setTypeParser(INT8, BigInt);
// Every numeric here is a whole number of picodollars or microseconds, and every uuid a digest or a trace id.
types.setTypeParser(NUMERIC, BigInt);
types.setTypeParser(UUID, (text) => text.replaceAll('-', ''));

/** No database answered at the address, not even to refuse. */
export class Unreachable extends Unavailable {}

class TimedOut extends Unavailable {}

export const causeOf = (error: Error): string => error.message || sqlStateOf(error);

/** Cuts the connection unless `answer` settles in time. */
export function withinTime<Value>(
  client: pg.Client,
  millis: number | undefined,
  answer: Promise<Value>,
): Promise<Value> {
  if (millis === undefined) return answer;
  const cut = (): void => void client.connection.stream.destroy(new TimedOut(`no answer within ${millis / 1000} s`));
  return answer.finally(afterListeningFor(millis, cut));
}

/** Tries each way in turn, for as long as the database is there and refuses. */
export async function connect(ways: readonly pg.ClientConfig[], withinMs?: number): Promise<pg.Client> {
  const refusals: { error: Error; isLackOfTls: boolean }[] = [];
  for (const way of ways) {
    const client = new pg.Client({ ...way, types, pipeline: true });
    const events = new Set<string>();
    for (const event of ['connect', 'sslconnect']) client.connection.once(event, () => events.add(event));
    // A broken connection fails its own statements. Unheard, its event would end the process.
    client.on('error', () => {});
    const error = await withinTime(client, withinMs, client.connect()).then(
      () => undefined,
      (failure: Error) => failure,
    );
    if (!error) return client;
    client.connection.stream.destroy();
    if (!events.has('connect') || error instanceof TimedOut) throw new Unreachable(causeOf(error), { cause: error });
    refusals.push({ error, isLackOfTls: Boolean(way.ssl) && !events.has('sslconnect') });
  }
  const telling = refusals.filter(({ isLackOfTls }) => !isLackOfTls);
  const errors = (telling.length > 0 ? telling : refusals).map(({ error }) => error);
  const Failure = errors.some((error) => error instanceof pg.DatabaseError) ? Unavailable : Unreachable;
  throw new Failure([...new Set(errors.map(causeOf))].join('; '), { cause: errors[0] });
}
