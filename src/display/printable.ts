// Control characters, line separators, and the marks that reorder what follows them.
const UNPRINTABLE = /[\p{Cc}\p{Zl}\p{Zp}\p{Bidi_Control}]/gu;

const escaped = (char: string): string => `\\u${char.charCodeAt(0).toString(16).padStart(4, '0')}`;

/** Users' text, unable to steer a terminal or forge a line. */
export const printable = (text: string): string => text.replace(UNPRINTABLE, escaped);

/** The same JSON value, printable. `JSON.stringify` escapes only the first 32 control characters. */
export const printableJson = (json: string): string =>
  json.replace(UNPRINTABLE, (char) => (char === '\n' ? char : escaped(char)));
