import { join } from 'node:path';
import { expect } from 'vitest';
import { sessionOf } from '../support/answers.ts';
import { scratchFolder } from '../support/stores.ts';
import { claudeSession, codexSession, writeTranscripts } from '../support/transcripts.ts';

let seed = 0;

/** Each is new, so that tests can share a store. */
export const claude = (options = {}) => claudeSession({ seed: ++seed, ...options });
export const codex = (options = {}) => codexSession({ seed: ++seed, ...options });

export function withSubAgents() {
  for (;;) {
    const session = claude({ turns: 6 });
    if (session.files.length > 1) return session;
  }
}

/** A home folder with these sessions, and the options that keep a command to it. */
export function homeWith(...sessions) {
  const home = scratchFolder();
  const env = { HOME: home, CLAUDE_CONFIG_DIR: join(home, '.claude'), CODEX_HOME: join(home, '.codex') };
  return { home, paths: writeTranscripts(home, sessions), options: { env } };
}

export async function expectWhole(server, ...sessions) {
  for (const { sessionId, truth } of sessions)
    expect((await sessionOf(server, sessionId))?.totals).toMatchObject({
      attempts: truth.attempts,
      outputTokens: truth.outputTokens,
      inputTokens: truth.inputTokens,
      toolCalls: truth.toolCalls,
      turns: truth.turns,
    });
}
