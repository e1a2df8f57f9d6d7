import { claudeCode } from './claude-code/source.js';
import { codex } from './codex/source.js';
import type { TranscriptSource } from './transcript.js';

export const TRANSCRIPT_SOURCES: readonly TranscriptSource[] = [claudeCode, codex];
