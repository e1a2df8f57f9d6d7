export type Target = { atLeast: number } | { atMost: number };

export function figure(value: number): string {
  return value.toLocaleString('en', value >= 100 ? { maximumFractionDigits: 0 } : { maximumSignificantDigits: 3 });
}

export const ms = (millis: number): string => `${figure(millis)} ms`;

export function judged(value: number, target: Target): [value: string, target: string] {
  const isMet = 'atLeast' in target ? value >= target.atLeast : value <= target.atMost;
  const wanted = 'atLeast' in target ? `≥ ${target.atLeast}` : `≤ ${target.atMost}`;
  return [figure(value), isMet ? wanted : `${wanted} **missed**`];
}

export const printRow = (...cells: string[]): void => console.log(`| ${cells.join(' | ')} |`);

export function printHeader(title: string, ...columns: string[]): void {
  console.log(`\n### ${title}\n`);
  printRow(...columns);
  printRow(...columns.map(() => '---'));
}

export const note = (text: string): void => console.error(`… ${text}`);
