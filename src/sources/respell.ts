// Hand-written records spell things in more ways than a producer's own do.
import { isObject, type JsonObject } from '../model/fields.ts';
import { parseInstant, toMillis } from '../model/instant.ts';

/** Gives the value that a text stands for, or the text itself, for the schema to judge. */
export type Spelling = (text: string) => unknown;

const DIGITS = /^\s*\d{1,20}\s*$/;
const DECIMAL = /^\s*\d{1,20}(\.\d{1,20})?\s*$/;

/** No point or comma, since `1.000` is a thousand to some. */
export const asCount: Spelling = (text) => (DIGITS.test(text) ? Number(text) : text);
export const asNumber: Spelling = (text) => (DECIMAL.test(text) ? Number(text) : text);
export const asWord = (text: string): string => text.trim().toLowerCase();

export const asMillis: Spelling = (text) => {
  const instant = parseInstant(text.trim());
  return instant === null ? asNumber(text) : toMillis(instant);
};

export const allAs = (spelling: Spelling, names: readonly string[]): Record<string, Spelling> =>
  Object.fromEntries(names.map((name) => [name, spelling]));

/** Returns what puts a record's fields in their usual spelling. It copies only a record that it has to change. */
export function respeller(spellings: Record<string, Spelling>): <Input>(input: Input) => Input {
  const fields = Object.entries(spellings);
  return <Input>(input: Input): Input => {
    if (!isObject(input)) return input;
    let record: JsonObject = input;
    for (const [name, spelling] of fields) {
      const given = input[name];
      if (typeof given !== 'string') continue;
      const value = spelling(given);
      if (value === given) continue;
      if (record === input) record = { ...input };
      record[name] = value;
    }
    return record as Input;
  };
}
