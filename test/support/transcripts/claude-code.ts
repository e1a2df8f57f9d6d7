import {
  type GeneratedSession,
  type Line,
  MARKER,
  Script,
  type SessionOptions,
  type TranscriptFile,
} from './script.ts';

const PROJECT = '.claude/projects/-home-dev-shop';
const MODEL = 'claude-sonnet-4-5-20250929';

interface Thread {
  lines: Line[];
  agentId?: string;
  /** Also puts an agent's line into the file of the thread that started it. */
  embed?: (line: Line) => void;
}

class ClaudeScript extends Script {
  readonly sessionId = this.uuid();
  readonly main: Thread = { lines: [] };
  readonly files: TranscriptFile[] = [{ path: `${PROJECT}/${this.sessionId}.jsonl`, lines: this.main.lines }];

  write({ lines, agentId, embed }: Thread, type: string, fields: Line): Line {
    const line = {
      parentUuid: lines.at(-1)?.uuid ?? null,
      isSidechain: agentId !== undefined,
      cwd: `/home/${MARKER}/shop`,
      sessionId: this.sessionId,
      version: '2.1.120',
      gitBranch: 'main',
      slug: MARKER,
      agentId,
      type,
      uuid: this.uuid(),
      timestamp: this.tick(),
      ...fields,
    };
    lines.push(line);
    if (fields.message && fields.message.content[0]?.type !== 'text') embed?.(line);
    return line;
  }

  say = (thread: Thread, content: unknown, fields: Line = {}) =>
    this.write(thread, 'user', { message: { role: 'user', content }, ...fields });

  agentFile(agentId: string): Thread {
    const lines: Line[] = [];
    this.files.push({ path: `${PROJECT}/${this.sessionId}/subagents/agent-${agentId}.jsonl`, lines });
    return { lines, agentId };
  }

  refusals(thread: Thread): number {
    const times = this.between(1, 2);
    for (let retryAttempt = 1; retryAttempt <= times; retryAttempt++)
      this.write(thread, 'system', {
        subtype: 'api_error',
        error: { status: 529, error: { message: MARKER } },
        retryAttempt,
      });
    this.truth.attempts += times;
    return times;
  }

  /** A line for each block. Each repeats the usage, and the output grows. */
  request(thread: Thread, tools: Line[]): void {
    if (this.mishap(8)) this.truth.retries += this.refusals(thread);
    const [id, requestId] = [`msg_${this.hex(24)}`, `req_${this.hex(24)}`];
    const [input, read, write] = [this.between(1, 50), this.between(0, 90_000), this.between(0, 4000)];
    const lifetimes = { ephemeral_5m_input_tokens: 0, ephemeral_1h_input_tokens: write };
    const [isFinished, cache_creation] = [!this.mishap(5), this.mishap(10) ? undefined : lifetimes];
    const blocks = [{ type: 'text', text: this.text }, ...tools];
    let output = 0;
    for (const block of blocks) {
      output += this.between(1, 300);
      const usage = {
        input_tokens: input,
        cache_creation_input_tokens: write,
        cache_read_input_tokens: read,
        cache_creation,
        output_tokens: output,
        service_tier: 'standard',
      };
      const reason = tools.length > 0 ? 'tool_use' : 'end_turn';
      const stop_reason = isFinished && block === blocks.at(-1) ? reason : null;
      this.write(thread, 'assistant', {
        message: { model: MODEL, id, role: 'assistant', content: [block], stop_reason, usage },
        requestId,
      });
    }
    this.count(input + read + write, output, read, write);
  }

  /** Requests that ask for tools, and the tools' results. */
  work(thread: Thread, depth: number): void {
    for (let rounds = this.between(0, 3); rounds > 0; rounds--) {
      const tools = Array.from({ length: this.between(1, 2) }, () => {
        const id = `toolu_${this.hex(24)}`;
        return depth < 2 && this.mishap(6)
          ? { type: 'tool_use', id, name: 'Agent', input: { subagent_type: 'Explore', prompt: `${this.text} ${id}` } }
          : { type: 'tool_use', id, name: this.oneIn(2) ? 'Bash' : 'Read', input: { command: MARKER } };
      });
      this.request(thread, tools);
      for (const tool of tools) this.runTool(thread, tool, depth);
      if (depth === 0 && this.mishap(10)) this.compact('auto');
    }
  }

  runTool(thread: Thread, tool: Line, depth: number): void {
    const agentId = tool.name === 'Agent' ? this.runAgent(thread, tool, depth) : undefined;
    const is_error = this.oneIn(6);
    const toolUseResult = is_error
      ? MARKER
      : { agentId, stdout: MARKER, usage: agentId && { input_tokens: 7, output_tokens: 7 } };
    this.say(thread, [{ type: 'tool_result', tool_use_id: tool.id, content: this.text, is_error }], { toolUseResult });
    this.truth.toolCalls++;
    this.truth.failedToolCalls += Number(is_error);
  }

  runAgent(thread: Thread, tool: Line, depth: number): string {
    const agentId = `a${this.hex(16)}`;
    const agent = this.agentFile(agentId);
    if (this.oneIn(2))
      agent.embed = ({ type, message, requestId, uuid, timestamp }) => {
        const data = {
          type: 'agent_progress',
          agentId,
          prompt: MARKER,
          message: { type, message, requestId, uuid, timestamp },
        };
        this.write(thread, 'progress', { data, parentToolUseID: tool.id });
      };
    this.say(agent, tool.input.prompt);
    this.work(agent, depth + 1);
    this.request(agent, []);
    return agentId;
  }

  compact(trigger: string): void {
    const logicalParentUuid = this.main.lines.at(-1)?.uuid;
    if (this.oneIn(2)) {
      const agent = this.agentFile(`acompact-${this.hex(6)}`);
      this.say(agent, this.text, { parentUuid: logicalParentUuid });
      this.request(agent, []);
    }
    this.write(this.main, 'system', {
      subtype: 'compact_boundary',
      parentUuid: null,
      logicalParentUuid,
      content: MARKER,
      compactMetadata: { trigger },
    });
    this.say(this.main, this.text, { isCompactSummary: true });
  }

  turn(): void {
    const { main } = this;
    this.now += this.between(10_000, 600_000);
    this.truth.turns++;
    this.say(main, this.text, { promptId: this.uuid() });
    this.work(main, 0);
    if (this.mishap(8)) return void this.say(main, [{ type: 'text', text: '[Request interrupted by user]' }]);
    if (this.mishap(8)) {
      this.truth.retries += this.refusals(main) - 1;
      this.truth.failedTurns++;
      const message = {
        id: this.uuid(),
        model: '<synthetic>',
        content: [{ type: 'text', text: `API Error: ${MARKER}` }],
        usage: { input_tokens: 0, output_tokens: 0 },
      };
      return void this.write(main, 'assistant', { message, error: 'rate_limit', isApiErrorMessage: true });
    }
    this.request(main, []);
    if (this.mishap(6)) {
      // A hook sends the model back to work.
      this.say(main, this.text, { isMeta: true });
      this.work(main, 0);
      this.request(main, []);
    }
    this.write(main, 'system', { subtype: 'turn_duration' });
    if (!this.mishap(6)) return;
    this.now += 60_000;
    this.compact('manual');
    this.say(main, `<command-name>/compact</command-name>${MARKER}`);
    this.say(main, `<local-command-stdout>${MARKER}</local-command-stdout>`);
  }

  run(turns: number): GeneratedSession {
    for (let turn = 0; turn < turns; turn++) this.turn();
    return { sessionId: this.sessionId, files: this.files, truth: this.truth };
  }
}

export const claudeSession = (options: SessionOptions = {}): GeneratedSession =>
  new ClaudeScript('claude-code', options).run(options.turns ?? 3);

/** A session that starts by repeating the first `lineCount` lines of another. Its truth leaves those out. */
export function claudeFork(
  source: GeneratedSession,
  lineCount: number,
  options: SessionOptions = {},
): GeneratedSession {
  const lines = source.files[0]?.lines as Line[];
  const script = new ClaudeScript(`fork of ${source.sessionId}`, { startAt: lines.at(-1)?.timestamp, ...options });
  const promptId = script.uuid();
  const history = lines.slice(0, lineCount);
  // Nobody forks between a request's attempts.
  while (history.at(-1)?.subtype === 'api_error') history.pop();
  for (const line of history)
    if (line.type !== 'progress')
      script.main.lines.push({ ...line, sessionId: script.sessionId, promptId: line.promptId && promptId });
  return script.run(options.turns ?? 1);
}
