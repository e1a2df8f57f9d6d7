import { isObject } from '../../model/fields.ts';
import { isCostlyToParse } from '../json/size.ts';
import { Bytes } from './protobuf-bytes.ts';

export type Value = string | number | boolean;
export type HeldValue = Value | Bytes;

/** An attribute, or a dotted path of names and indexes into the JSON that it holds. The empty path is the JSON value itself. */
export type Key = string | readonly [attribute: string, path: string];

export const listOf = (value: unknown): readonly unknown[] => (Array.isArray(value) ? value : []);

/** A 64-bit integer, as JSON or the protobuf reader gives it. */
export function integerOf(value: unknown): bigint | undefined {
  if (typeof value === 'bigint') return value;
  if (typeof value === 'string') return /^-?\d{1,30}$/.test(value) ? BigInt(value) : undefined;
  if (typeof value === 'number') return Number.isInteger(value) ? BigInt(value) : undefined;
  // Some JSON exporters write the two halves of a protobuf library's integer.
  if (!isObject(value) || typeof value.low !== 'number' || typeof value.high !== 'number') return undefined;
  return (BigInt(value.unsigned ? value.high >>> 0 : value.high | 0) << 32n) | BigInt(value.low >>> 0);
}

/** Takes an `AnyValue` in JSON. */
export function scalarOf(any: unknown): Value | undefined {
  if (!isObject(any)) return undefined;
  const value = any.stringValue ?? any.intValue ?? any.doubleValue ?? any.boolValue;
  if (typeof value === 'object') return value === any.intValue ? integerOf(value)?.toString() : undefined;
  return value as Value | undefined;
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
  readonly #byName = new Map<string, HeldValue>();
  #parsed: Map<string, unknown> | undefined;

  /** Takes a list of attributes in JSON, or what the protobuf reader made of one. */
  static of(attributes: unknown): Values {
    if (attributes instanceof Values) return attributes;
    const values = new Values();
    for (const pair of listOf(attributes)) {
      if (!isObject(pair) || typeof pair.key !== 'string' || !isObject(pair.value)) continue;
      const { arrayValue } = pair.value;
      values.set(pair.key, scalarOf(isObject(arrayValue) ? listOf(arrayValue.values)[0] : pair.value));
    }
    return values;
  }

  set(name: string, value: HeldValue | undefined): this {
    const isEmpty = value === undefined || value === '' || (value instanceof Bytes && value.length === 0);
    if (!isEmpty) this.#byName.set(name, value);
    return this;
  }

  names(): Iterable<string> {
    return this.#byName.keys();
  }

  #named(name: string): Value | undefined {
    const value = this.#byName.get(name);
    return typeof value === 'object' ? value.text() : value;
  }

  json(attribute: string): unknown {
    if (this.#parsed?.has(attribute)) return this.#parsed.get(attribute);
    const text = this.#named(attribute);
    if (typeof text !== 'string') return text;
    const parsed = isCostlyToParse(text)
      ? undefined
      : (parseJson(text) ?? (text.startsWith("{'") ? parseJson(fromPython(text)) : undefined));
    this.#parsed ??= new Map();
    this.#parsed.set(attribute, parsed);
    return parsed;
  }

  get(key: Key): Value | undefined {
    if (typeof key === 'string') return this.#named(key);
    let found = this.json(key[0]);
    if (found !== undefined && key[1] !== '')
      for (const name of key[1].split('.')) found = isObject(found) ? found[name] : listOf(found)[Number(name)];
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
    for (const key of keys) {
      const value = this.get(key);
      if (value !== undefined) return String(value);
    }
    return undefined;
  }
}
