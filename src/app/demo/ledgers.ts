import type { JsonObject } from '../../model/fields.ts';
import { DAY, HOUR, MINUTE, releaseOf } from './calendar.ts';
import { IN_HOUSE, MINI, SONNET } from './models.ts';
import { TurnScript } from './script.ts';

/** A retry, a handled error, a permission, and two tools at once of which the second fails first. */
function fixLoginBug(start: number): JsonObject[] {
  const turn = (number: number): TurnScript =>
    new TurnScript('fix-login-bug', number, start + number * 2 * MINUTE, { task_id: 'bug_9281', customer: 'acme' });
  return [
    ...turn(1)
      .call(SONNET, 8200, 310, { refusals: [429] })
      .tool('Grep', 420)
      .tool('Read', 180)
      .call(SONNET, 11_400, 520)
      .end('completed'),
    ...turn(2)
      .call(SONNET, 12_900, 640)
      .event({ actions: { permissionDecision: { decision: 'allow', toolName: 'Edit' } } }, 1800)
      .tool('Edit', 240)
      .dispatch('RunTests')
      .dispatch('Lint')
      .result('Lint', 1900, true)
      .result('RunTests', 4100, true)
      .error('tool_error', 'Stopped after two tools failed.')
      .end('failed'),
    ...turn(3)
      .call(SONNET, 15_100, 480)
      .tool('Edit', 210, true)
      .error('stale_file', 'The file changed since it was read; reading it again.')
      .tool('Read', 160)
      .call(SONNET, 16_300, 350)
      .tool('Edit', 230)
      .tool('RunTests', 5200)
      .end('completed'),
  ];
}

/** A compaction, a tool recovered after a crash, and a provider that never answers. */
function migrateBilling(start: number): JsonObject[] {
  const turn = (number: number): TurnScript =>
    new TurnScript('migrate-billing', number, start + number * 9 * MINUTE, {
      task_id: 'migration_17',
      customer: 'globex',
    });
  return [
    ...turn(1).call(SONNET, 142_000, 1200).tool('Read', 300).end('completed'),
    ...turn(2)
      .call(MINI, 118_000, 900, { callKind: 'history_compact' })
      .event({ id: 'history-compact:checkpoint-1' })
      .call(SONNET, 9400, 700)
      .dispatch('RunMigration')
      .recover('RunMigration', 'parked', 'reconcile_diverged')
      .end('aborted'),
    ...turn(3)
      .call(SONNET, 0, 0, { refusals: [529, 529, 529], succeeds: false })
      .error('provider_error', 'The provider is overloaded.')
      .end('failed'),
  ];
}

function unpricedModel(start: number): JsonObject[] {
  const turn = new TurnScript('summarize-docs', 1, start, { task_id: 'docs_refresh', customer: 'acme' });
  return turn.call(IN_HOUSE, 21_000, 800).tool('Write', 90).call(IN_HOUSE, 23_500, 260).end('completed');
}

/** A backend that reports what a turn used, and none of its calls. */
function unmeteredBackend(start: number): JsonObject[] {
  const turn = new TurnScript('external-backend', 1, start, { customer: 'initech' });
  return turn
    .tool('Search', 2300)
    .event({ actions: { tokenUsage: { input: 18_000, output: 950, runtimeSteps: 2 } } }, 3000)
    .end('completed');
}

function nightlyTriage(now: number): JsonObject[] {
  return [1, 2, 3, 4, 5, 6, 7, 8, 9].flatMap((daysAgo) => {
    const failing = daysAgo % 4 === 0;
    const attributes = {
      task_id: `triage_${daysAgo}`,
      customer: daysAgo % 2 ? 'acme' : 'globex',
      service_version: releaseOf(daysAgo),
    };
    const turn = new TurnScript(`nightly-triage-${daysAgo}`, 1, now - daysAgo * DAY, attributes);
    turn.call(MINI, 30_000 + daysAgo * 2100, 400).tool('FetchIssues', 1500, failing);
    return failing ? turn.end('failed') : turn.call(SONNET, 20_000 + ((daysAgo * 7) % 10) * 9000, 900).end('completed');
  });
}

const pricingOf = (rates: JsonObject | undefined): JsonObject | undefined =>
  rates && {
    source: rates.modelKey,
    input_usd_per_million: rates.inputUsdPer1M,
    output_usd_per_million: rates.outputUsdPer1M,
  };

/** What a gateway in front of the provider would have recorded of the same requests. */
function receiptsFor(records: readonly JsonObject[]): JsonObject[] {
  return records
    .filter((record) => record.attemptId !== undefined && record.status === 'completed')
    .map((attempt) => ({
      receipt_id: `ir_${attempt.sessionId}_${attempt.attemptId}`,
      request_id: `req_${attempt.sessionId}_${attempt.attemptId}`,
      timestamp: new Date(attempt.completedAt as number).toISOString(),
      route: 'default',
      provider: attempt.providerId,
      model: attempt.modelId,
      status: 'success',
      prompt_tokens: attempt.inputTokens,
      completion_tokens: attempt.outputTokens,
      estimated_cost_usd: attempt.costUsd,
      pricing: pricingOf(attempt.pricingRates as JsonObject | undefined),
      attributes: { ...(attempt.attributes as JsonObject), session_id: attempt.sessionId },
      total_latency_ms: attempt.latencyMs,
    }));
}

export function demoLedgers(now: number): JsonObject[] {
  const throughGateway = [...fixLoginBug(now - 20 * MINUTE), ...unpricedModel(now - 3 * HOUR)];
  return [
    ...throughGateway,
    ...receiptsFor(throughGateway),
    ...migrateBilling(now - 2 * HOUR),
    ...unmeteredBackend(now - 5 * HOUR),
    ...nightlyTriage(now),
  ];
}
