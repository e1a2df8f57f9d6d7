export const MINUTE = 60_000;
export const HOUR = 60 * MINUTE;
export const DAY = 24 * HOUR;

/** How many days ago each thing happened that the charts should show. */
export const DAYS_AGO = { firstSession: 70, cacheTurnedOn: 24, providerOutage: 17, lookupGotSlow: 10, lastRelease: 4 };

export function releaseOf(daysAgo: number): string {
  const releases = [DAYS_AGO.cacheTurnedOn, DAYS_AGO.lookupGotSlow, DAYS_AGO.lastRelease];
  return `1.${2 + releases.filter((day) => daysAgo <= day).length}.0`;
}
