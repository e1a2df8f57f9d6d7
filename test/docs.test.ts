import { execFile } from 'node:child_process';
import { existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { promisify } from 'node:util';
import { beforeAll, expect, test } from 'vitest';
import { loadDemo } from '../src/app/demo/load.ts';
import { readPriceFile } from '../src/pricing/price-file.ts';
import { runCli } from './support/processes.ts';
import { useServer } from './support/server.ts';
import { scratchFolder } from './support/stores.ts';

const server = useServer();
beforeAll(() => loadDemo(server.project));
const pages = [
  'README.md',
  ...readdirSync('docs')
    .filter((name) => name.endsWith('.md'))
    .map((name) => `docs/${name}`),
];
const textOf = (page) => readFileSync(page, 'utf8');

/** Each code block of a language, with the JSON block that directly follows it as its answer. */
function blocksOf(page, language) {
  const pattern = new RegExp(`^\`\`\`${language}\\n([^]*?)^\`\`\`\\n(?:\\n\`\`\`json\\n([^]*?)^\`\`\`)?`, 'gm');
  return Array.from(textOf(page).matchAll(pattern), ([, code, answer]) => ({
    code,
    answer: answer && JSON.parse(answer),
  }));
}

test('every query in the manual runs on the demo, and gives the answer shown', async () => {
  const queries = pages.flatMap((page) => blocksOf(page, 'graphql'));
  expect(queries.filter((query) => query.answer).length).toBeGreaterThan(0);
  for (const { code, answer } of queries) {
    const data = await server.query(code);
    expect(Object.values(data)).not.toContain(null);
    if (answer) expect(data).toEqual(answer);
  }
});

test('each question has a command and a query, and both find something in the demo', async () => {
  const [commands, queries] = ['sh', 'graphql'].map((language) => blocksOf('docs/questions.md', language));
  expect([commands.length, queries.length]).toEqual(Array(2).fill(textOf('docs/questions.md').match(/^## /gm).length));
  for (const { code } of queries) expect(JSON.stringify(await server.query(code))).toMatch(/^(?!.*\[\]).*"keys":\["/);
  for (const { code } of commands) {
    const result = await runCli([...code.trim().split(' ').slice(1), '--url', server.url]);
    expect(result).toMatchObject({ code: 0, stdout: expect.stringMatching(/^(TOTAL|attempts,)/m) });
    expect(result.stderr).not.toContain('attribute');
  }
});

test('the sample records are accepted by the server and read by the library as shown', async () => {
  let lines: string[] = [];
  for (const { code, answer } of blocksOf('docs/formats.md', 'sh')) {
    lines = code.split('\n').filter((line) => line.startsWith('{'));
    expect(await server.append(lines.join('\n'))).toEqual(answer);
  }

  const program = `const lines = ${JSON.stringify(lines)};\n${blocksOf('docs/api.md', 'js')[0].code}`;
  const { stdout } = await promisify(execFile)(process.execPath, ['--input-type=module', '--eval', program]);
  expect(stdout).toBe('COMPLETED 0.0038\n');
});

test('the sample price file is valid', () => {
  const path = join(scratchFolder(), 'prices.json');
  writeFileSync(path, blocksOf('docs/opentelemetry.md', 'json')[0].code);
  expect(readPriceFile(path)({ model: 'coder', atMs: Date.UTC(2027, 5), inputTokens: 1 }).input).toBe('0.15');
});

test.each(pages)('the links of %s lead somewhere', (page) => {
  const anchorsOf = (path) =>
    Array.from(textOf(path).matchAll(/^#+ (.*)/gm), ([, title]) =>
      title
        .toLowerCase()
        .replace(/[^\w -]/g, '')
        .replaceAll(' ', '-'),
    );
  const broken = Array.from(textOf(page).matchAll(/\]\((?!http)([^)#]*)(?:#([^)]*))?\)/g)).filter(
    ([, file, anchor]) => {
      const path = file ? join(dirname(page), file) : page;
      return !existsSync(path) || (anchor && !anchorsOf(path).includes(anchor));
    },
  );
  expect(broken.map(([link]) => link)).toEqual([]);
});
