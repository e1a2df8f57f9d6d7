import type { Decoded } from '../model/entry.ts';
import type { JsonObject } from '../model/fields.ts';

/** Where a line lies. The path only tells files apart and names them in messages; it is never stored. */
export interface LinePlace {
  file: string;
  line: number;
}

export interface TranscriptRecord extends LinePlace {
  decoded: Decoded;
}

/** Reads the files of one session. Each file's lines come in order, and the files may be interleaved as they grow. */
export interface TranscriptReader {
  /** Null stands for a whole line that is no JSON object. Nothing of a line's text is held on to. */
  take(value: JsonObject | null, place: LinePlace): void;
  /** The records that are new or have changed since the last call. */
  drain(): Iterable<TranscriptRecord>;
}

/** The files in which a coding agent keeps its sessions. A record draws on many lines, and on several files. */
export interface TranscriptSource {
  title: string;
  /** The folders where the tool may keep them. */
  folders(env: NodeJS.ProcessEnv, home: string): string[];
  /** Whether a file with this line near its start is the tool's. */
  recognises(value: JsonObject): boolean;
  /** Files with the same key are read by one reader, the shortest path first. */
  groupOf(path: string): string;
  open(): TranscriptReader;
}
