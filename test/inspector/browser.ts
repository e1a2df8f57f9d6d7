import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { type Browser, chromium, type Locator } from 'playwright-core';
import { afterAll, beforeAll, describe, expect, onTestFinished } from 'vitest';

const executablePath = (process.env.PATH ?? '')
  .split(delimiter)
  .map((folder) => join(folder, 'chromium'))
  .find(existsSync);

const OFF_THE_NETWORK = [
  '--disable-gpu',
  '--disable-quic',
  '--no-first-run',
  '--disable-background-networking',
  '--disable-component-update',
  '--disable-sync',
];
const PATIENCE_MS = 45_000;

export const inBrowser = describe.skipIf(!executablePath && !process.env.CI);

/** Returns the function that opens a page. Its test fails on a script error, a broken policy or a foreign request. */
export function useBrowser() {
  let browser: Browser;
  beforeAll(async () => {
    if (!executablePath) throw new Error('There is no chromium on PATH.');
    browser = await chromium.launch({ executablePath, args: OFF_THE_NETWORK });
  });
  afterAll(() => browser?.close());

  return async (url: string, options = {}, otherOrigins: string[] = []) => {
    const context = await browser.newContext({ locale: 'en-US', timezoneId: 'UTC', ...options });
    context.setDefaultTimeout(PATIENCE_MS);
    const faults: string[] = [];
    context.on('weberror', (error) => faults.push(String(error.error())));
    context.on('console', (message) => {
      if (/Content Security Policy|Trusted/i.test(message.text())) faults.push(message.text());
    });
    context.on('request', (request) => {
      const target = new URL(request.url());
      if (target.protocol !== 'data:' && ![new URL(url).origin, ...otherOrigins].includes(target.origin))
        faults.push(`Request to ${target}`);
    });
    onTestFinished(async () => {
      await context.close();
      expect(faults).toEqual([]);
    });
    const page = await context.newPage();
    await page.goto(url);
    return page;
  };
}

export const eventually = (read) => expect.poll(read, { timeout: PATIENCE_MS });

const textsOf = async (locator: Locator) =>
  (await locator.allInnerTexts()).map((text) => text.replace(/\s+/g, ' ').trim());

/** The text of each match, as a reader sees it. */
export const texts = (locator: Locator) => eventually(() => textsOf(locator));
export const text = (locator: Locator) => eventually(async () => (await textsOf(locator)).join(' '));

export const link = (within, name: string) => within.getByRole('link', { name, exact: true });
export const firstCells = (within) => within.locator('td:first-child');
export const figure = (page, label: string) => page.locator(`.stats > div:has(dt:text-is("${label}")) .figure`);

export const times = (length, make) => Array.from({ length }, (_, at) => make(at)).flat();

/** How far an element is below the top of the window. */
export const topOf = async (locator: Locator) => Math.round((await locator.boundingBox())?.y ?? Number.NaN);

export async function enter(box: Locator, value: string) {
  await box.fill(value);
  await box.press('Enter');
}

/** Scrolls down a windowed list until it has drawn the element, and centres that. */
export async function scrollDownTo(locator: Locator) {
  const scrollAndCount = async () => (await locator.count()) || locator.page().evaluate(() => scrollBy(0, 600));
  await eventually(scrollAndCount).toBe(1);
  await locator.evaluate((element) => element.scrollIntoView({ block: 'center' }));
}
