import { join } from 'node:path';
import { isObject } from '../../model/fields.ts';
import type { TranscriptSource } from '../transcript.ts';
import { CodexReader } from './reader.ts';

const LINE_TYPES = new Set<unknown>(['session_meta', 'turn_context', 'event_msg', 'response_item']);

export const codex: TranscriptSource = {
  title: 'Codex',
  folders: (env, home) =>
    ['sessions', 'archived_sessions'].map((name) => join(env.CODEX_HOME?.trim() || join(home, '.codex'), name)),
  recognises: (value) => LINE_TYPES.has(value.type) && typeof value.timestamp === 'string' && isObject(value.payload),
  groupOf: (path) => path,
  open: () => new CodexReader(),
};
