// The logs and the spans that a coding agent would have exported beside a transcript.
import { groupBy } from '../../src/model/collections.ts';
import { claudeLogs, codexLogs } from './agent-logs.ts';
import { EPOCH, FAILS, inTrace } from './records.ts';

/** What the stream's last count adds to the one that a transcript stopped at. */
export const UNSEEN_OUTPUT = 40;

const msOf = (time: string): number => Date.parse(time) - EPOCH;
const outputOf = (attempt) => attempt.outputTokens + (attempt.usageBasis === 'PARTIAL' ? UNSEEN_OUTPUT : 0);

/** Takes the lines that `recordsOf` makes of one session. */
export function turnsIn(lines: string[]) {
  const records = lines.map((line) => JSON.parse(line).record);
  return Array.from(groupBy(records, (record) => record.turnId).values(), (own) => ({
    sessionId: own[0].sessionId,
    turnId: own[0].turnId,
    whole: own.find((record) => record.facts?.wholeTurn),
    answered: own.filter((record) => record.attemptId && record.status === 'COMPLETED'),
    tools: own.filter((record) => record.facts?.dispatch),
  })).filter((turn) => turn.whole);
}

const claudeCounts = (attempt) => ({
  model: attempt.modelId,
  input_tokens: attempt.inputTokens - attempt.cacheReadInputTokens - attempt.cacheWriteInputTokens,
  output_tokens: outputOf(attempt),
  cache_read_tokens: attempt.cacheReadInputTokens,
  cache_creation_tokens: attempt.cacheWriteInputTokens,
});

const timesOf = (attempt): [number, number] => [msOf(attempt.startedAt) + 1, msOf(attempt.completedAt) + 3];

export const claudeLogsOf = (turns, withIds: boolean) =>
  turns.flatMap(({ sessionId, turnId, whole, answered, tools }) => {
    const log = claudeLogs(sessionId, withIds ? turnId : undefined);
    const request = (attempt) => {
      const [from, to] = timesOf(attempt);
      const ids = withIds && { request_id: attempt.details.providerRequestId };
      return log.request(to, 0, 0, { ...claudeCounts(attempt), duration_ms: to - from, ...ids });
    };
    return [
      log.prompt(msOf(whole.ts)),
      ...answered.map(request),
      ...tools.map((tool, index) => log.tool(msOf(tool.ts) + 100 + index, tool.id)),
    ];
  });

export const codexLogsOf = (turns) =>
  turns.flatMap(({ sessionId, whole, answered, tools }) => {
    const log = codexLogs(sessionId);
    const request = (attempt) =>
      log.request(timesOf(attempt)[1], attempt.inputTokens, outputOf(attempt), {
        model: attempt.modelId,
        cached_token_count: attempt.cacheReadInputTokens,
      });
    return [
      log.prompt(msOf(whole.ts) + 20),
      ...answered.flatMap(request),
      ...tools.map((tool) => log.tool(msOf(tool.ts) + 100, tool.id)),
    ];
  });

export const claudeSpansOf = (turns, firstTrace = 1) =>
  turns.flatMap(({ sessionId, whole, answered, tools }, index) => {
    let ids = 0;
    const span = (name, times, attributes = {}, fields = {}) =>
      inTrace(firstTrace + index)(
        ++ids,
        ids > 1 ? 1 : 0,
        times,
        { 'session.id': sessionId, ...attributes },
        {
          name: `claude_code.${name}`,
          scope: 'com.anthropic.claude_code.tracing',
          ...fields,
        },
      );
    const start = msOf(whole.ts);
    return [
      span(
        'interaction',
        [start - 2, start + (whole.facts.durationMs ?? 0)],
        {},
        whole.facts.status === 'FAILED' ? FAILS : {},
      ),
      ...answered.map((attempt) =>
        span('llm_request', timesOf(attempt), { ...claudeCounts(attempt), 'gen_ai.response.id': attempt.attemptId }),
      ),
      ...tools.map((tool) => span('tool', [msOf(tool.ts), msOf(tool.ts) + 100], { tool_name: 'Bash' })),
    ];
  });
