import { type GeneratedSession, type Line, MARKER, Script, type SessionOptions } from './script.ts';

export interface CodexOptions extends SessionOptions {
  /** The session that spawned it. */
  parent?: GeneratedSession;
  /** The session whose history it starts with. Its truth leaves that out. */
  forkOf?: GeneratedSession;
  /** As newer versions write: ordinals, usage records and completed items. The seed decides by default. */
  newer?: boolean;
}

const NO_TOKENS = { input_tokens: 0, cached_input_tokens: 0, output_tokens: 0, reasoning_output_tokens: 0 };

class CodexScript extends Script {
  readonly lines: Line[] = [];
  newer = false;
  /** The latest `token_count`'s. */
  info = { total_token_usage: NO_TOKENS, last_token_usage: NO_TOKENS };

  uuidV7(): string {
    this.tick();
    return this.uuid(`${this.now.toString(16).padStart(12, '0')}7${this.hex(19)}`);
  }

  write(type: string, payload: Line, most?: number): void {
    this.lines.push({ timestamp: this.tick(most), ordinal: this.newer ? this.lines.length : undefined, type, payload });
  }

  event = (type: string, fields: Line = {}) => this.write('event_msg', { type, ...fields });
  item = (type: string, fields: Line = {}) => this.write('response_item', { type, ...fields });

  request(): void {
    const [cached, output] = [this.between(0, 90_000), this.between(10, 900)];
    const usage = {
      input_tokens: cached + this.between(1, 3000),
      cached_input_tokens: cached,
      output_tokens: output,
      reasoning_output_tokens: this.between(0, 9),
    };
    const total = { ...this.info.total_token_usage };
    for (const name of Object.keys(total) as (keyof typeof total)[]) total[name] += usage[name];
    this.info = { total_token_usage: total, last_token_usage: usage };
    if (this.newer) this.write('token_usage_record', { response_id: `resp_${this.hex(24)}`, usage });
    for (let times = this.oneIn(5) ? 2 : 1; times > 0; times--) this.event('token_count', { info: this.info });
    this.count(usage.input_tokens, output, cached, 0);
  }

  toolRound(): void {
    const [call_id, hasFailed] = [`call_${this.hex(24)}`, this.oneIn(5)];
    this.item('function_call', { name: 'exec_command', arguments: MARKER, call_id });
    this.request();
    const ending = { exit_code: Number(hasFailed), command: [MARKER], aggregated_output: MARKER };
    const end = () =>
      this.newer
        ? this.event('item_completed', { item: { type: 'CommandExecution', id: call_id, ...ending } })
        : this.event('exec_command_end', { call_id, ...ending });
    const endsLate = this.oneIn(4);
    if (!endsLate) end();
    this.item('function_call_output', { call_id, output: this.text });
    if (endsLate) end();
    this.truth.toolCalls++;
    this.truth.failedToolCalls += Number(hasFailed);
  }

  turn(): void {
    this.now += this.between(10_000, 600_000);
    const turn_id = this.uuidV7();
    this.truth.turns++;
    this.event('task_started', { turn_id });
    this.write('turn_context', { turn_id, cwd: `/home/${MARKER}/shop`, model: 'gpt-5.4', user_instructions: MARKER });
    this.item('message', { role: 'user', content: [{ type: 'input_text', text: this.text }] });
    this.event('user_message', { message: MARKER });
    this.event('token_count', { info: this.info.last_token_usage === NO_TOKENS ? null : this.info });
    for (let rounds = this.between(0, 3); rounds > 0; rounds--) this.toolRound();
    if (this.mishap(8)) this.write('compacted', { message: '', replacement_history: [{ text: MARKER }] });
    if (this.mishap(8)) return void this.event('turn_aborted', { turn_id, reason: 'interrupted' });
    if (this.mishap(8)) {
      this.truth.failedTurns++;
      return void this.event('task_complete', {
        turn_id,
        error: { message: MARKER, codex_error_info: 'usage_limit_exceeded' },
      });
    }
    this.item('message', { role: 'assistant', content: [{ type: 'output_text', text: this.text }] });
    this.request();
    this.event('task_complete', { turn_id, last_agent_message: MARKER });
  }
}

export function codexSession(options: CodexOptions = {}): GeneratedSession {
  const { parent, forkOf, turns = 3 } = options;
  const history = (forkOf?.files[0]?.lines ?? []) as Line[];
  const script = new CodexScript(`codex ${parent?.sessionId} ${forkOf?.sessionId}`, {
    startAt: history.at(-1)?.timestamp,
    ...options,
  });
  script.newer = options.newer ?? script.oneIn(2);
  const id = script.uuidV7();
  script.write('session_meta', {
    id,
    cwd: `/home/${MARKER}/shop`,
    cli_version: script.newer ? '0.160.0' : '0.123.0',
    source: parent ? { subagent: { thread_spawn: { parent_thread_id: parent.sessionId } } } : 'cli',
    forked_from_id: forkOf?.sessionId,
    subagent_history_start_ordinal: forkOf && script.newer ? history.length + 1 : undefined,
    model_provider: 'openai',
    git: { branch: 'main', repository_url: MARKER },
    base_instructions: { text: script.text },
  });
  for (const { type, payload } of history) {
    script.write(type, payload, 1);
    script.info = payload.info ?? script.info;
  }
  for (let turn = 0; turn < turns; turn++) script.turn();
  const path = `.codex/sessions/2026/05/04/rollout-2026-05-04T09-00-00-${id}.jsonl`;
  return { sessionId: id, files: [{ path, lines: script.lines }], truth: script.truth };
}
