import { LIMITS } from '../../model/limits.ts';
import { DOWNLOAD_START } from '../jaeger/download.ts';
import { isCostlyToParse } from './size.ts';

/** The text of one JSON value of a file or body. */
export interface JsonText {
  /** Where it starts, from 1. */
  line: number;
  /** Its position, where it is an element of an array. */
  item?: number | undefined;
  /** Null when it was too long to keep. */
  text: string | null;
}

interface Splitter {
  push(text: string): JsonText[];
  /** What is whole while more input may come. */
  pause?(): JsonText[];
  end(): JsonText[];
}

/** Gathers a value across chunks, and stops gathering past the limit. */
class Pending {
  #text: string | null = '';

  add(text: string): void {
    if (this.#text === null) return;
    this.#text = this.#text.length + text.length > LIMITS.bodyBytes ? null : this.#text + text;
  }

  isWholeObject(): boolean {
    const text = this.#text?.trim();
    if (!text?.endsWith('}') || isCostlyToParse(text)) return false;
    try {
      JSON.parse(text);
      return true;
    } catch {
      return false;
    }
  }

  take(last = ''): string | null {
    this.add(last);
    const text = this.#text;
    this.#text = '';
    // Also drops the carriage return of CRLF, and the byte-order mark of a file joined onto another.
    return text === null ? null : text.trim();
  }
}

export class LineSplitter implements Splitter {
  readonly #pending = new Pending();
  #line = 0;

  push(text: string): JsonText[] {
    const texts: JsonText[] = [];
    let start = 0;
    for (let end = text.indexOf('\n'); end >= 0; end = text.indexOf('\n', start)) {
      const value = { line: ++this.#line, text: this.#pending.take(text.slice(start, end)) };
      if (value.text !== '') texts.push(value);
      start = end + 1;
    }
    this.#pending.add(text.slice(start));
    return texts;
  }

  pause(): JsonText[] {
    return this.#pending.isWholeObject() ? [{ line: this.#line + 1, text: this.#pending.take() }] : [];
  }

  end(): JsonText[] {
    return this.push('\n');
  }
}

const SEPARATOR = /[\s,]/;

/** Splits an array into its elements, or a series of pretty-printed values into those, by their brackets. */
class ValueSplitter implements Splitter {
  readonly #pending = new Pending();
  #line = 1;
  #startLine = 0;
  #item = 0;
  #inArray = false;
  #depth = 0;
  #inString = false;
  #escaped = false;
  /** Where we are in an object that only wraps an array. */
  #wrapper: 'array' | 'after the array' | undefined;
  #skip: number;

  /** `opening` is the text of such an object up to its array. */
  constructor(opening = '') {
    this.#skip = opening.length;
    this.#line += opening.split('\n').length - 1;
    if (opening !== '') this.#wrapper = 'array';
  }

  push(text: string): JsonText[] {
    const texts: JsonText[] = [];
    let start = 0;
    for (let at = this.#skip; at < text.length; at++) {
      const char = text[at] as string;
      if (this.#startLine === 0 && this.#startsValue(char)) start = at;
      if (this.#startLine !== 0 && this.#endsValue(char)) texts.push(...this.#take(text.slice(start, at + 1)));
      if (char === ']' && this.#wrapper === 'array' && !this.#inArray) this.#passOverWrapper();
      if (char === '\n') this.#line++;
    }
    this.#skip = 0;
    if (this.#startLine !== 0) this.#pending.add(text.slice(start));
    return texts;
  }

  end(): JsonText[] {
    if (this.#startLine !== 0) return this.#take('');
    // An array that never closes was cut short, which must not pass for a whole file.
    return this.#inArray ? [{ line: this.#line, item: this.#item + 1, text: '' }] : [];
  }

  /** The rest of the wrapper is gathered as one value, which is dropped. */
  #passOverWrapper(): void {
    this.#wrapper = 'after the array';
    this.#startLine = this.#line;
    this.#depth = 1;
  }

  #startsValue(char: string): boolean {
    if (char === (this.#inArray ? ']' : '[')) this.#inArray = !this.#inArray;
    else if (!SEPARATOR.test(char)) this.#startLine = this.#line;
    return this.#startLine !== 0;
  }

  #endsValue(char: string): boolean {
    if (this.#inString) {
      // No string spans lines, so a lost quote costs only its own value.
      if (char === '\n' || (char === '"' && !this.#escaped)) this.#inString = false;
      this.#escaped = char === '\\' && !this.#escaped;
      return false;
    }
    if (char === '"') this.#inString = true;
    else if (char === '{' || char === '[') this.#depth++;
    else if (char === ']' && this.#depth === 0) this.#inArray = false;
    else if (char === '}' || char === ']') return --this.#depth <= 0;
    return this.#depth === 0 && (char === ',' || char === '\n' || char === ']');
  }

  #take(last: string): JsonText[] {
    const value = {
      line: this.#startLine,
      item: this.#inArray ? ++this.#item : undefined,
      text: this.#pending.take(last),
    };
    this.#startLine = 0;
    this.#depth = 0;
    if (this.#wrapper !== 'after the array') return [value];
    this.#wrapper = undefined;
    return [];
  }
}

const ARRAY_OR_PRETTY_OBJECT = /^\s*(\[\s*[{\]]|\{[ \t\r]*\n\s*")/;
const HEAD_LENGTH = 4096;

function splitterFor(head: string): Splitter {
  const opening = DOWNLOAD_START.exec(head)?.[0];
  return opening || ARRAY_OR_PRETTY_OBJECT.test(head) ? new ValueSplitter(opening) : new LineSplitter();
}

/** Among the bytes of a growing file: there are no more for now, so a whole last line needs no newline. */
export const PAUSE = new Uint8Array();

/** Splits JSON Lines, a JSON array or pretty-printed objects, told by their first characters. */
export async function* splitJson(bytes: AsyncIterable<Uint8Array> | Iterable<Uint8Array>): AsyncGenerator<JsonText[]> {
  const decoder = new TextDecoder();
  let splitter: Splitter | undefined;
  let text = '';
  for await (const chunk of bytes) {
    text += decoder.decode(chunk, { stream: true });
    if (!splitter && text.length < HEAD_LENGTH && !/\S\s*\S/.test(text)) {
      yield [];
      continue;
    }
    splitter ??= splitterFor(text);
    yield chunk === PAUSE ? (splitter.pause?.() ?? []) : splitter.push(text);
    text = '';
  }
  splitter ??= splitterFor(text);
  yield [...splitter.push(text + decoder.decode()), ...splitter.end()];
}
