import { claudeCode } from './claude-code/source.ts';
import { codex } from './codex/source.ts';
import type { TranscriptSource } from './transcript.ts';

export const TRANSCRIPT_SOURCES: readonly TranscriptSource[] = [claudeCode, codex];
