// What is at the other end of a new connection, and the settings that our statements need there.
import { randomUUID } from 'node:crypto';
import type pg from 'pg';
import { KEEP_SETTINGS_LOCAL } from './citus-prelude.ts';
import type { TimeLimits } from './time-limits.ts';

export interface Backend {
  /** A pooler may give each transaction to another of the database's processes, which other programs use too. */
  isPooled: boolean;
  /** Finds its process in `pg_stat_activity`: as `PROCESS_NAME`, or behind a pooler as the application's name. */
  name: string;
  statementMs: number;
  /** To send once, or behind a pooler ahead of each `begin`. */
  settings: string;
  /** Where Citus is loaded, the settings that its workers need too. */
  workerSettings: string[] | undefined;
}

/** A process id alone may be used again, or mean another process after a failover. */
export const PROCESS_NAME = `concat(pid, ' ', extract(epoch from backend_start))`;

// `reset_val` is what the operator chose, whatever a pooler's other clients have set since.
const SURVEY = `
  set local statement_timeout = 0; set local search_path = pg_catalog, pg_temp;
  select pg_backend_pid() as pid, pg_is_in_recovery() as "isStandby", current_setting('application_name') as application,
    (select ${PROCESS_NAME} from pg_stat_activity where pid = pg_backend_pid()) as name,
    (select json_object_agg(name, reset_val) from pg_settings where name in (
      'synchronous_commit', 'statement_timeout', 'transaction_timeout', 'default_transaction_read_only',
      'citus.version')) as defaults`;

interface Survey {
  pid: number;
  isStandby: boolean;
  application: string;
  name: string;
  defaults: Record<string, string>;
}

const EVERYWHERE = [
  // Compiling a statement takes longer than ours run.
  'jit = off',
  'random_page_cost = 1.1',
  `work_mem = '32MB'`,
  'extra_float_digits = 1',
  // Operators' defaults must not put a batch's values into the database's log.
  'log_parameter_max_length_on_error = 0',
];

/** Undoes what a pooler's other clients may have left that would fail a statement, or change what it means. */
const againstLeftovers = ({ isStandby, defaults }: Survey): string[] => [
  'session authorization default',
  'role to default',
  'search_path = pg_catalog, pg_temp',
  'array_nulls = on',
  'transform_null_equals = off',
  'gin_fuzzy_search_limit = 0',
  `transaction_isolation = 'read committed'`,
  'transaction_deferrable = off',
  ...(isStandby || defaults.default_transaction_read_only === 'on' ? [] : ['transaction_read_only = off']),
  ...('transaction_timeout' in defaults ? ['transaction_timeout to default'] : []),
];

/** Has the database notice a client that is gone in the middle of a message, which no other limit covers. */
const againstDeadPeers = ({ idleTransactionMs }: TimeLimits): string[] => [
  'tcp_keepalives_idle = 20',
  'tcp_keepalives_interval = 10',
  `tcp_user_timeout = ${idleTransactionMs}`,
];

/** Without `limits` it is the embedded store, which has no network to lose and no other clients. */
export async function prepareBackend(client: pg.Client, limits: TimeLimits | undefined): Promise<Backend> {
  const results = (await client.query(SURVEY)) as unknown as pg.QueryResult<Survey>[];
  const survey = results.at(-1)?.rows[0] as Survey;
  const { synchronous_commit: durability, statement_timeout: ownLimit } = survey.defaults;
  // A pooler greets its client with a process id of its own making.
  const isPooled = limits !== undefined && survey.pid !== (client as unknown as { processID: number }).processID;
  const name = isPooled ? `${survey.application.slice(0, 26)} ${randomUUID()}` : survey.name;
  const statementMs = Number(ownLimit) || (limits?.statementMs ?? 0);
  const hasCitus = 'citus.version' in survey.defaults;
  const forStatements = [
    ...EVERYWHERE,
    // Success means committed, whatever the database's default.
    `synchronous_commit = ${client.escapeLiteral(durability === 'off' ? 'on' : String(durability))}`,
    ...(limits ? [`lock_timeout = ${limits.lockMs}`] : []),
  ];
  const settings = [
    ...(hasCitus ? [KEEP_SETTINGS_LOCAL] : []),
    `statement_timeout = ${statementMs}`,
    ...forStatements,
    ...(limits ? [`idle_in_transaction_session_timeout = ${limits.idleTransactionMs}`] : []),
    ...(limits && !isPooled ? againstDeadPeers(limits) : []),
    ...(isPooled ? [...againstLeftovers(survey), `application_name = ${client.escapeLiteral(name)}`] : []),
  ]
    .map((setting) => `set ${isPooled ? 'local ' : ''}${setting}`)
    .join(';');
  if (!isPooled) await client.query(settings);
  return { isPooled, name, statementMs, settings, workerSettings: hasCitus ? forStatements : undefined };
}
