// Claude Code's transcripts, in the proportions of public ones: 20 KB and five lines for each request, about one tool
// call for each, eight requests a turn, and over half of the bytes in lines that are not ASCII.
import { mkdirSync, utimesSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { hexId, Random, range } from '../support/random.ts';
import { START_MS } from './ledgers.ts';
import { Filler, skewed } from './transcript-text.ts';

const MODELS = ['claude-opus-4-5-20251101', 'claude-sonnet-4-5-20250929'];
const TOOLS = ['Read', 'Read', 'Bash', 'Bash', 'Edit', 'Edit', 'Grep', 'Write'];
const SESSION_GAP_MS = 8 * 3_600_000;
const FILES_PER_SUB_AGENT = 6;

export interface TranscriptTotals {
  files: number;
  bytes: number;
  lines: number;
  requests: number;
  /** With the cache. */
  inputTokens: number;
  outputTokens: number;
}

const uuid = (name: string): string => hexId(name, 32).replace(/(.{8})(.{4}).(.{3}).(.{3})/, '$1-$2-4$3-8$4-');

interface Shared {
  random: Random;
  filler: Filler;
  totals: TranscriptTotals;
  now: number;
}

class Transcript {
  bytes = 0;
  readonly #lines: string[] = [];
  readonly #shared: Shared;
  readonly #envelope: object;
  readonly #name: string;
  readonly #model: string;
  #parentUuid: string | null = null;
  #context = 15_000;

  constructor(shared: Shared, sessionId: string, cwd: string, agentId?: string) {
    this.#shared = shared;
    this.#name = `${sessionId} ${agentId}`;
    this.#model = shared.random.pick(MODELS);
    const isSidechain = agentId !== undefined;
    this.#envelope = {
      isSidechain,
      userType: 'external',
      cwd,
      sessionId,
      version: '2.1.39',
      gitBranch: 'main',
      agentId,
    };
  }

  /** `helper` is run by the turn's first request, and returns its agent's id. */
  turn(helper?: () => string): void {
    const { random, filler } = this.#shared;
    this.#shared.now += random.below(120_000);
    const start = this.#shared.now;
    this.#add({ type: 'user', message: { role: 'user', content: filler.prose(500) } });
    if (helper) this.#toolRound([{ name: 'Task', helper }]);
    for (const _ of range(Math.round(7.3 * skewed(random))))
      this.#toolRound(range(random.oneIn(5) ? 2 : 1).map(() => ({ name: random.pick(TOOLS) })));
    this.#request([{ type: 'text', text: filler.prose(1200) }], 'end_turn');
    this.#add({ type: 'system', subtype: 'turn_duration', durationMs: this.#shared.now - start });
  }

  save(path: string): void {
    const { totals, now } = this.#shared;
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, this.#lines.join(''));
    utimesSync(path, now / 1000, now / 1000);
    totals.files++;
    totals.bytes += this.bytes;
    totals.lines += this.#lines.length;
  }

  #toolRound(calls: { name: string; helper?: () => string }[]): void {
    const { random, filler } = this.#shared;
    const uses = calls.map(({ name, helper }, index) => ({
      type: 'tool_use',
      id: `toolu_${hexId(`${this.#name} ${this.#lines.length} ${index}`, 24)}`,
      name,
      input: helper ? { subagent_type: 'Explore', prompt: filler.prose(800) } : { text: filler.prose(800) },
    }));
    const thinking = { type: 'thinking', thinking: filler.prose(500), signature: filler.prose(400) };
    this.#request([random.oneIn(2) ? thinking : { type: 'text', text: filler.prose(200) }, ...uses], 'tool_use');
    for (const [index, { id, name }] of uses.entries()) {
      const agentId = calls[index]?.helper?.();
      for (const _ of range(random.below(4)))
        this.#add({ type: 'progress', data: { type: 'bash_progress', output: filler.prose(1700) }, toolUseID: id });
      const content = name === 'Read' || name === 'Edit' ? filler.listing(8000) : filler.prose(1200);
      this.#add({
        type: 'user',
        message: {
          role: 'user',
          content: [{ tool_use_id: id, type: 'tool_result', content, is_error: random.oneIn(20) }],
        },
        toolUseResult: { agentId, content },
      });
    }
  }

  /** Each block is a line that repeats the usage. */
  #request(blocks: object[], stopReason: string): void {
    const { random, totals } = this.#shared;
    const id = hexId(`${this.#name} ${this.#lines.length}`, 24);
    const [fresh, written, output] = [1 + random.below(9), random.below(4000), 20 + random.below(800)];
    const usage = {
      input_tokens: fresh,
      cache_creation_input_tokens: written,
      cache_read_input_tokens: this.#context,
      cache_creation: { ephemeral_5m_input_tokens: written, ephemeral_1h_input_tokens: 0 },
      output_tokens: output,
      service_tier: 'standard',
    };
    for (const block of blocks) {
      const stop_reason = block === blocks.at(-1) ? stopReason : null;
      const message = { model: this.#model, id: `msg_${id}`, type: 'message', role: 'assistant', content: [block] };
      this.#add({ message: { ...message, stop_reason, usage }, requestId: `req_${id}`, type: 'assistant' });
    }
    totals.requests++;
    totals.inputTokens += fresh + written + this.#context;
    totals.outputTokens += output;
    this.#context = this.#context > 160_000 ? 15_000 : this.#context + written;
  }

  #add(fields: object): void {
    this.#shared.now += 50 + this.#shared.random.below(4000);
    const own = { uuid: uuid(`${this.#name} ${this.#lines.length}`), timestamp: new Date(this.#shared.now) };
    const line = `${JSON.stringify({ parentUuid: this.#parentUuid, ...this.#envelope, ...fields, ...own })}\n`;
    this.#parentUuid = own.uuid;
    this.#lines.push(line);
    this.bytes += Buffer.byteLength(line);
  }
}

/** Writes `projects/` into the folder. Sessions differ widely in size, and one file in six is a sub-agent's. */
export function writeTranscripts(folder: string, seed: string, files: number, bytes: number): TranscriptTotals {
  const random = new Random(`${seed} transcripts`);
  const totals = { files: 0, bytes: 0, lines: 0, requests: 0, inputTokens: 0, outputTokens: 0 };
  const shared: Shared = { random, filler: new Filler(random), totals, now: 0 };
  const helpers = Math.floor(files / FILES_PER_SUB_AGENT);
  const weights = range(files - helpers).map(() => skewed(random));
  for (const [index, weight] of weights.entries()) {
    const [sessionId, project] = [uuid(`${seed} ${index}`), `app-${random.below(8)}`];
    const [base, cwd] = [join(folder, 'projects', `-home-dev-${project}`, sessionId), `/home/dev/${project}`];
    const share = ((bytes - totals.bytes) * weight) / weights.slice(index).reduce((sum, each) => sum + each);
    const runHelper = (): string => {
      const agentId = hexId(sessionId, 7);
      const helper = new Transcript(shared, sessionId, cwd, agentId);
      helper.turn();
      helper.save(join(base, 'subagents', `agent-${agentId}.jsonl`));
      return agentId;
    };
    shared.now = START_MS + index * SESSION_GAP_MS;
    const session = new Transcript(shared, sessionId, cwd);
    session.turn(index < helpers ? runHelper : undefined);
    while (session.bytes < share) session.turn();
    session.save(`${base}.jsonl`);
  }
  return totals;
}
