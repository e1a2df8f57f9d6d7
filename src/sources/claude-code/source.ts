import { join } from 'node:path';
import type { TranscriptSource } from '../transcript.js';
import { sessionPathOf } from './files.js';
import { ClaudeCodeReader } from './reader.js';

export const claudeCode: TranscriptSource = {
  title: 'Claude Code',
  folders(env, home) {
    const given = env.CLAUDE_CONFIG_DIR?.trim();
    const roots = given
      ? [given]
      : [join(home, '.claude'), join(env.XDG_CONFIG_HOME || join(home, '.config'), 'claude')];
    return roots.map((root) => join(root, 'projects'));
  },
  recognises: (value) =>
    typeof value.type === 'string' &&
    // A file may start with many lines of these two kinds, which name no session.
    (typeof value.leafUuid === 'string' ||
      value.type === 'file-history-snapshot' ||
      (typeof value.sessionId === 'string' && typeof value.uuid === 'string' && 'parentUuid' in value)),
  groupOf: sessionPathOf,
  open: () => new ClaudeCodeReader(),
};
