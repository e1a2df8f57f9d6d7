const MOMENT = new Intl.DateTimeFormat(undefined, { dateStyle: 'medium', timeStyle: 'medium' });

export const moment = (instant: string | number): string => MOMENT.format(new Date(instant));

export const period = (from: string, to: string): string => MOMENT.formatRange(new Date(from), new Date(to));
