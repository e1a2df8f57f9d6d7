import { isObject } from '../../model/fields.js';
import { isCostlyToParse } from '../json/size.js';

export type Value = string | number | boolean;

/** An attribute, or a dotted path into the JSON that it holds. The empty path is the JSON value itself. */
export type Key = string | readonly [attribute: string, path: string];

export const listOf = (value: unknown): readonly unknown[] => (Array.isArray(value) ? value : []);

/** A 64-bit integer, as JSON or the protobuf reader gives it. */
export function integerOf(value: unknown): bigint | undefined {
  if (typeof value === 'string') return /^-?\d{1,30}$/.test(value) ? BigInt(value) : undefined;
  if (typeof value === 'number') return Number.isInteger(value) ? BigInt(value) : undefined;
  if (!isObject(value) || typeof value.low !== 'number' || typeof value.high !== 'number') return undefined;
  return (BigInt(value.unsigned ? value.high >>> 0 : value.high | 0) << 32n) | BigInt(value.low >>> 0);
}

// The protobuf reader keeps the defaults of absent fields on the prototype.
function scalarOf(any: unknown): Value | undefined {
  if (!isObject(any)) return undefined;
  for (const kind of Object.keys(any)) {
    const value = any[kind];
    if (kind === 'intValue' && isObject(value)) return integerOf(value)?.toString();
    if (kind !== 'stringValue' && kind !== 'intValue' && kind !== 'doubleValue' && kind !== 'boolValue') continue;
    if (typeof value === 'string' || typeof value === 'number' || typeof value === 'boolean') return value;
  }
  return undefined;
}

function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    // Emitters cut long values short, which is no fault of the span.
    return undefined;
  }
}

const PYTHON_WORDS: Record<string, string> = { "'": '"', None: 'null', True: 'true', False: 'false' };

/** Python emitters often write a dictionary as Python prints it. */
const fromPython = (text: string): string =>
  text.replace(/'|\b(None|True|False)\b/g, (word) => PYTHON_WORDS[word] ?? word);

/** The scalar attributes of a span or resource. An array stands for its first element, and empty text for nothing. */
export class Values {
  readonly byName = new Map<string, Value>();
  #parsed: Map<string, unknown> | undefined;

  constructor(attributes: unknown) {
    for (const pair of listOf(attributes)) {
      if (!isObject(pair) || typeof pair.key !== 'string' || !isObject(pair.value)) continue;
      const { arrayValue } = pair.value;
      const value = scalarOf(isObject(arrayValue) ? listOf(arrayValue.values)[0] : pair.value);
      if (value !== undefined && value !== '') this.byName.set(pair.key, value);
    }
  }

  json(attribute: string): unknown {
    const text = this.byName.get(attribute);
    if (typeof text !== 'string') return text;
    this.#parsed ??= new Map();
    if (!this.#parsed.has(attribute) && !isCostlyToParse(text))
      this.#parsed.set(attribute, parseJson(text) ?? (text.startsWith("{'") ? parseJson(fromPython(text)) : undefined));
    return this.#parsed.get(attribute);
  }

  get(key: Key): Value | undefined {
    if (typeof key === 'string') return this.byName.get(key);
    let found = this.json(key[0]);
    if (found !== undefined && key[1] !== '')
      for (const name of key[1].split('.')) found = isObject(found) ? found[name] : undefined;
    return typeof found === 'object' || found === '' ? undefined : (found as Value | undefined);
  }

  text(key: Key | undefined): string | undefined {
    return key === undefined ? undefined : this.get(key)?.toString();
  }

  firstKey(keys: readonly Key[]): Key | undefined {
    for (const key of keys) if (this.get(key) !== undefined) return key;
    return undefined;
  }

  firstText(keys: readonly Key[]): string | undefined {
    return this.text(this.firstKey(keys));
  }
}
