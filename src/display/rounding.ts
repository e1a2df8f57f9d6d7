/** Down for a lower bound and up for an upper one, so that a rounded bound still holds. */
export type Rounding = 'floor' | 'halfExpand' | 'ceil';

const LEAST_SHOWN = 0.000001;

function digitsFor(size: number): Intl.NumberFormatOptions {
  if (size >= 1e7) return { notation: 'compact', minimumFractionDigits: 2, maximumFractionDigits: 2 };
  if (size >= 1 || size === 0) return { maximumFractionDigits: 2 };
  if (size >= LEAST_SHOWN) return { maximumFractionDigits: size >= 0.001 ? 4 : 6 };
  return { maximumSignificantDigits: 1 };
}

/** Short enough for a column, and $0.00 only for zero. It rounds the decimal text itself, not a float of it. */
export function roundedDollars(decimal: string, roundingMode: Rounding = 'halfExpand'): string {
  const size = Math.abs(Number(decimal));
  if (Number(decimal) > 0 && size < LEAST_SHOWN && roundingMode === 'halfExpand') return `<$${LEAST_SHOWN}`;
  return formatFor({ ...digitsFor(size), roundingMode }).format(decimal as `${number}`);
}

const formats = new Map<string, Intl.NumberFormat>();

// Making a format takes far longer than using one, and a page has hundreds of amounts.
function formatFor(options: Intl.NumberFormatOptions): Intl.NumberFormat {
  const key = JSON.stringify(options);
  const format = formats.get(key) ?? new Intl.NumberFormat('en', { style: 'currency', currency: 'USD', ...options });
  formats.set(key, format);
  return format;
}
