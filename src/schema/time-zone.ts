const IANA_SHAPE = /^[A-Za-z][\w+-]*(\/[\w+-]+){0,2}$/;
// Intl also takes abbreviations such as IST, which mean different zones in different countries.
const THREE_LETTER_ZONES = /^(UTC|UCT|GMT|CET|EET|MET|WET|EST|MST|HST|PRC|ROC|ROK)$/i;

export function isTimeZone(name: string): boolean {
  if (name.length === 3) return THREE_LETTER_ZONES.test(name);
  try {
    new Intl.DateTimeFormat('en', { timeZone: name });
    return IANA_SHAPE.test(name);
  } catch {
    return false;
  }
}
