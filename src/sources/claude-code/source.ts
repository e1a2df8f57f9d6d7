import { join } from 'node:path';
import type { JsonObject } from '../../model/fields.ts';
import type { TranscriptSource } from '../transcript.ts';
import { objectOf } from '../transcript-values.ts';
import { sessionPathOf } from './files.ts';
import { ClaudeCodeReader } from './reader.ts';

function recognises({ type, sessionId, isSidechain, leafUuid, message }: JsonObject): boolean {
  // A file may start with many lines of these two kinds, which name no session.
  if (type === 'file-history-snapshot' || (type === 'summary' && typeof leafUuid === 'string')) return true;
  // Other tools have copied the keys around the message.
  const isMessage =
    (type === 'user' || type === 'assistant') && ['content', 'usage'].some((key) => key in objectOf(message));
  return typeof type === 'string' && typeof sessionId === 'string' && (isMessage || typeof isSidechain === 'boolean');
}

export const claudeCode: TranscriptSource = {
  title: 'Claude Code',
  folders(env, home) {
    const given = env.CLAUDE_CONFIG_DIR?.trim();
    const roots = given
      ? [given]
      : [join(home, '.claude'), join(env.XDG_CONFIG_HOME || join(home, '.config'), 'claude')];
    return roots.map((root) => join(root, 'projects'));
  },
  recognises,
  groupOf: sessionPathOf,
  open: () => new ClaudeCodeReader(),
};
