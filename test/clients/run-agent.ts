import { execFile } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { fileURLToPath } from 'node:url';
import { startProvider } from './provider/server.ts';
import { SCENARIOS, type Scenario, type ScenarioName } from './scenarios.ts';

export const CLIENTS_FOLDER = fileURLToPath(new URL('.', import.meta.url));

/** Node's arguments, from this folder, and the variables that choose a model or a version. */
export type Program = { args: string[]; env?: Record<string, string> };
export type TurnIds = { sessionId: string; taskId: string };

function runNode({ args, env }: Program) {
  // Nothing is inherited, so no key, proxy or vendor's tracing switch reaches a client.
  const options = { cwd: CLIENTS_FOLDER, env, timeout: 120_000 };
  return new Promise<{ exitCode: unknown; stderr: string }>((resolve) =>
    execFile(process.execPath, ['--import', './agents/loopback-only.mjs', ...args], options, (error, _, stderr) =>
      resolve({ exitCode: error ? error.code : 0, stderr }),
    ),
  );
}

/**
 * Runs one turn of a real client, which exports to `turnledgerUrl`, and returns what the provider billed for it.
 * `whileHeld` runs in the middle of a scenario that holds a reply.
 */
export async function runAgent(
  program: Program,
  scenarioName: ScenarioName,
  turnledgerUrl: string,
  whileHeld = async (_: TurnIds) => {},
) {
  const scenario: Scenario = SCENARIOS[scenarioName];
  const ids = { sessionId: `session-${randomUUID()}`, taskId: `task-${randomUUID()}` };
  const provider = await startProvider(scenario.script, () => whileHeld(ids));
  const env = {
    OTEL_EXPORTER_OTLP_ENDPOINT: turnledgerUrl,
    // Only a held turn spans several batches. The others depend on the flush at exit, as short programs do.
    BATCH_DELAY_MS: scenario.script.lead.some((reply) => reply.held) ? '50' : '60000',
    LANGSMITH_TRACING: 'false',
    OPENAI_BASE_URL: `${provider.url}/v1`,
    OPENAI_API_KEY: 'fake',
    ANTHROPIC_BASE_URL: provider.url,
    ANTHROPIC_API_KEY: 'fake',
    PROVIDER_URL: provider.url,
    STREAMS: String(scenario.streams ?? false),
    SESSION_ID: ids.sessionId,
    TASK_ID: ids.taskId,
    ...program.env,
  };
  const { exitCode, stderr } = await runNode({ args: program.args, env });
  const bill = await provider.close();
  const playedAll = bill.requests.length === Object.values(scenario.script).flat().length;
  if (!playedAll || exitCode !== (scenario.dies ? 1 : 0)) throw new Error(`The agent left its script:\n${stderr}`);
  return { ...ids, bill };
}
