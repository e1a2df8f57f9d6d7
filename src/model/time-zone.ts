const formats = new Map<string, Intl.DateTimeFormat>();

/** How far the zone's clocks are ahead of UTC at that moment. Both are in milliseconds. */
export function offsetAt(millis: number, timeZone: string): number {
  const key = timeZone.toUpperCase();
  if (key === 'UTC') return 0;
  const format =
    formats.get(key) ?? new Intl.DateTimeFormat('en', { timeZone, day: 'numeric', timeZoneName: 'longOffset' });
  formats.set(key, format);
  const [, sign = '+', hours = 0, minutes = 0, seconds = 0] =
    /GMT([+-])(\d+):(\d+)(?::(\d+))?/.exec(format.format(millis)) ?? [];
  return Number(`${sign}1000`) * (Number(hours) * 3600 + Number(minutes) * 60 + Number(seconds));
}
