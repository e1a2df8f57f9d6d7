const formats = new Map<string, Intl.DateTimeFormat>();

/** How far the zone's clocks are ahead of UTC at that moment. Both are in milliseconds. */
export function offsetAt(millis: number, timeZone: string): number {
  const key = timeZone.toUpperCase();
  if (key === 'UTC') return 0;
  const format = formats.getOrInsertComputed(
    key,
    () => new Intl.DateTimeFormat('en', { timeZone, day: 'numeric', timeZoneName: 'longOffset' }),
  );
  const [, sign = '+', hours = 0, minutes = 0, seconds = 0] =
    /GMT([+-])(\d+):(\d+)(?::(\d+))?/.exec(format.format(millis)) ?? [];
  return Number(`${sign}1000`) * (Number(hours) * 3600 + Number(minutes) * 60 + Number(seconds));
}

const IANA_SHAPE = /^[A-Za-z][\w+-]*(\/[\w+-]+){0,2}$/;
// Intl also takes abbreviations such as IST, which mean different zones in different countries.
const THREE_LETTER_ZONES = /^(UTC|UCT|GMT|CET|EET|MET|WET|EST|MST|HST|PRC|ROC|ROK)$/i;

export function isTimeZone(name: string): boolean {
  if (name.length === 3) return THREE_LETTER_ZONES.test(name);
  try {
    offsetAt(0, name);
    return IANA_SHAPE.test(name);
  } catch {
    return false;
  }
}
