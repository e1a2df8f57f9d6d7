import type { Attributes } from '../../model/attributes.ts';
import type { JsonObject } from '../../model/fields.ts';
import type { LinePlace, TranscriptReader, TranscriptRecord } from '../transcript.ts';
import { Drafts, type Origin } from '../transcript-drafts.ts';
import { attributesOf, idOf, objectOf, timeOf, workspaceOf } from '../transcript-values.ts';
import { kindOfUserLine } from './content.ts';
import { Conversation } from './conversation.ts';
import { agentNameOf, sessionIdOf } from './files.ts';

interface OpenFile {
  /** Empty for the session's own. */
  agentName: string;
  lastAt: number;
  attributes: Attributes;
}

const KNOWN_TYPES = new Set<unknown>(['user', 'assistant', 'system', 'attachment']);

/** Hands each line to the thread that it belongs to. */
export class ClaudeCodeReader implements TranscriptReader {
  readonly #drafts = new Drafts();
  readonly #conversation = new Conversation(this.#drafts);
  readonly #files = new Map<string, OpenFile>();
  #sessionId: string | undefined;
  /** Of the folder that the session began in. Its `cwd` follows the agent into every subfolder. */
  #workspace: { name: string | undefined } | undefined;

  take(value: JsonObject | null, place: LinePlace): void {
    const file = this.#files.get(place.file) ?? this.#open(place.file);
    if (value && this.#read(value, place, file)) return;
    const origin = { at: file.lastAt, place, attributes: file.attributes };
    const mayBePrompt = value?.type !== 'assistant';
    const turnId = file.agentName ? undefined : this.#conversation.turns.noteDamage(origin, mayBePrompt);
    this.#drafts.damaged(file.agentName, origin, turnId);
  }

  drain(): Iterable<TranscriptRecord> {
    if (this.#sessionId === undefined) return [];
    this.#conversation.settle();
    return this.#drafts.drain(this.#sessionId);
  }

  #open(path: string): OpenFile {
    const file = { agentName: agentNameOf(path), lastAt: 0, attributes: attributesOf({ tool: 'claude-code' }) };
    this.#sessionId ??= sessionIdOf(path);
    this.#files.set(path, file);
    return file;
  }

  /** False where the line is damaged. */
  #read(value: JsonObject, place: LinePlace, file: OpenFile): boolean {
    this.#sessionId ??= idOf(value.sessionId);
    const data = objectOf(value.data);
    const isEmbedded = value.type === 'progress' && data.type === 'agent_progress';
    const line = isEmbedded ? objectOf(data.message) : value;
    if (!KNOWN_TYPES.has(line.type)) return true;
    const at = timeOf(line.timestamp) ?? timeOf(value.timestamp);
    const uuid = idOf(line.uuid) ?? idOf(value.uuid) ?? idOf(objectOf(line.message).id);
    if (at === undefined || uuid === undefined) return line.type !== 'assistant' && line.type !== 'user';

    if (typeof value.cwd === 'string') this.#workspace ??= { name: workspaceOf(value.cwd) };
    const given = { tool_version: value.version, git_branch: value.gitBranch, workspace: this.#workspace?.name };
    file.attributes = attributesOf(given, file.attributes);
    file.lastAt = at;
    const origin: Origin = { at, place, attributes: file.attributes };
    const conversation = this.#conversation;
    const { agents } = conversation;
    if (isEmbedded) {
      const agentId = idOf(data.agentId) ?? idOf(value.parentToolUseID) ?? 'unknown';
      return conversation.ofAgent(line, uuid, origin, agents.embedded(agentId, value.parentToolUseID, at));
    }
    if (value.isSidechain !== true && !file.agentName) return conversation.ofSession(line, uuid, origin);
    const agentId = idOf(value.agentId) ?? idOf(file.agentName);
    const isPrompt = line.type === 'user' && kindOfUserLine(line) === 'prompt';
    const agent = agentId ? agents.inFile(agentId, line, at, isPrompt) : agents.inline(line, uuid);
    return conversation.ofAgent(line, uuid, origin, agent);
  }
}
