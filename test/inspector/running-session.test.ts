import { appendFileSync, writeFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { claude, homeWith } from '../cli/agent-home.ts';
import { eventually } from '../cli/support.ts';
import { spawnServer, startCli } from '../support/processes.ts';
import { emptyFolderStore } from '../support/stores.ts';
import { textOf } from '../support/transcripts.ts';
import { inBrowser, useBrowser } from './browser.ts';

inBrowser('a followed transcript', () => {
  const open = useBrowser();

  test('grows on the page of its session, with no reload', async () => {
    const session = claude({ plain: true });
    const { paths, options } = homeWith(session);
    const whole = textOf(session.files[0]);
    writeFileSync(paths[0], whole.slice(0, whole.length / 2));
    const { args } = emptyFolderStore();
    const follower = startCli(['import', '--agents', '--follow', ...args], options);
    await eventually(() => expect(follower.output.stderr).toContain('Following'));

    const page = await open(`${(await spawnServer(args)).url}/#session?id=${session.sessionId}`);
    const shown = () => page.locator('main').innerText();
    const allInput = session.truth.inputTokens.toLocaleString('en');
    await eventually(async () => expect(await shown()).toContain('claude-code'));
    expect(await shown()).not.toContain(allInput);
    appendFileSync(paths[0], whole.slice(whole.length / 2));
    await eventually(async () => expect(await shown()).toContain(allInput));
  });
});
