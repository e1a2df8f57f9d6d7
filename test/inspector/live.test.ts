import { context, trace } from '@opentelemetry/api';
import { OTLPTraceExporter } from '@opentelemetry/exporter-trace-otlp-proto';
import { BatchSpanProcessor, TracerProvider } from '@opentelemetry/sdk-trace';
import { expect, onTestFinished, test } from 'vitest';
import { AGENT, GPT_4O, inTurn, used } from '../support/records.ts';
import { startTestServer, useServer } from '../support/server.ts';
import { emptyStore } from '../support/stores.ts';
import {
  eventually,
  figure,
  firstCells,
  inBrowser,
  link,
  scrollDownTo,
  text,
  texts,
  times,
  topOf,
  useBrowser,
} from './browser.ts';

inBrowser('the inspector while records arrive', () => {
  const server = useServer();
  const openPage = useBrowser();
  const open = (fragment = '') => openPage(`${server.url}/${fragment}`);
  const append = async (records) => expect(await server.append(records)).toMatchObject({ rejected: 0 });

  test("an SDK's turn that outlasts the batch delay is followed to its session, by every page and link", async () => {
    const exporter = new OTLPTraceExporter({ url: `${server.url}/v1/traces` });
    const provider = new TracerProvider({
      spanProcessors: [new BatchSpanProcessor({ exporter, scheduledDelayMillis: 50 })],
    });
    onTestFinished(() => provider.shutdown());
    const tracer = provider.getTracer('agent');
    const list = await open();
    await text(list.locator('h2')).toBe('Nothing is stored yet');

    const root = tracer.startSpan('invoke_agent', { attributes: { ...AGENT, 'gen_ai.conversation.id': 'named' } });
    const { traceId } = root.spanContext();
    tracer
      .startSpan('chat', { attributes: { ...GPT_4O, ...used(800, 80) } }, trace.setSpan(context.active(), root))
      .end();
    await texts(firstCells(list)).toEqual([traceId]);
    const session = await open(`#session?id=${traceId}`);
    await session.locator('.line.model').click();
    const stepLink = await link(session, 'Link to this step').getAttribute('href');
    const turn = await open(stepLink);
    await text(turn.locator('.above')).toBe(`Sessions / ${traceId}`);

    root.end();
    await texts(firstCells(list)).toEqual(['named']);
    await text(session.locator('h1')).toBe('named');
    await text(turn.locator('.above')).toBe('Sessions / named');

    await list.goto(`${server.url}/#session?id=${traceId}`);
    await text(figure(list, 'Cost')).toBe('$0.0028');
    await list.goto(`${server.url}/${stepLink}`);
    await text(list.locator('.details')).toContain('Input tokens 800');
    await list.goBack();
    await text(list.locator('h1')).toBe('named');
  });

  test('new turns above leave the open step where it is', async () => {
    const turns = (from, length) =>
      times(length, (at) => inTurn('busy', `turn-${from + at}`).attempt(`call-${from + at}`, (from + at) * 100));
    await append(turns(0, 60));
    const page = await open('#session?id=busy&order=newest');
    const card = page.getByRole('article', { name: 'turn-36' });
    await scrollDownTo(card);
    await card.locator('button.line').click();
    await eventually(() => page.locator('article:near(.details, 600) .loading').count()).toBe(0);
    const top = await topOf(card);
    for (const [from, length] of [
      [60, 3],
      [63, 30],
    ]) {
      await append(turns(from, length));
      await text(page.getByRole('region', { name: 'Turns' }).locator('.tally')).toBe(String(from + length));
      await eventually(async () => Math.abs((await topOf(card)) - top)).toBeLessThan(3);
      expect(await card.locator('.details').count()).toBe(1);
      expect(await card.locator('button.line:focus').count()).toBe(1);
    }
  });

  test('a turn shows a record that moves no total, and does not go back to its linked step', async () => {
    const turn = inTurn('linked');
    const tool = (id, ms) => [turn.dispatch(id, ms, { toolName: id }), turn.result(id, ms + 5)];
    await append([...times(200, (at) => tool(`t${at}`, at * 10)), turn.dispatch('slow', 7, { toolName: 'slow' })]);
    const { session } = await server.query('{ session(id: "linked") { turns { nodes { id } } } }');
    // The last of a batch, which a step before it moves to the next.
    const page = await open(`#turn?id=${session.turns.nodes[0].id}&step=TOOL:t118`);
    await text(page.locator('.details')).toContain('Tool t118');
    await page.evaluate(() => scrollTo(0, 0));
    const slow = page.locator('.label', { hasText: 'slow' });
    await text(slow).toBe('slow in flight');
    await append([turn.result('slow', 9)]);
    await text(slow).toBe('slow');
    await append(tool('early', 3));
    await text(figure(page, 'Tool calls')).toBe('202');
    await text(page.locator('.details')).toContain('Tool t118');
    expect(await page.evaluate(() => scrollY)).toBe(0);
  });

  test('a server that hangs is noticed, given up on, and asked again', async () => {
    await append([inTurn('hung').attempt('a', 0, { costUsd: 1 })]);
    const page = await open('#session?id=none');
    await page.clock.install();
    await page.goto('about:blank');
    await page.goto(`${server.url}/#session?id=hung`);
    await text(figure(page, 'Cost')).toBe('$1.00');
    await page.route('**/graphql', () => {});
    const later = () => page.clock.fastForward(3000).then(() => page.getByRole('alert').allInnerTexts());
    await eventually(later).toEqual([expect.stringMatching(/^Waiting for the server\. These figures are from /)]);
    await page.clock.fastForward(30_000);
    await text(page.getByRole('alert')).toContain('The server does not answer.');
    await append([inTurn('hung').attempt('b', 0, { costUsd: 1 })]);
    await page.unrouteAll({ behavior: 'ignoreErrors' });
    await page.clock.fastForward(300_000);
    await text(figure(page, 'Cost')).toBe('$2.00');
    await texts(page.getByRole('alert')).toEqual([]);
  });

  test('a report that outlasts its first try is given longer', async () => {
    await append([inTurn('slow').attempt('a', 0, { costUsd: 3, modelId: 'slow' })]);
    const page = await open('#session?id=none');
    await page.clock.install();
    await page.goto('about:blank');
    const tries = [];
    await page.route('**/graphql', (route) =>
      route.request().postData().includes('query Costs(') ? void tries.push(route) : route.continue(),
    );
    await page.goto(`${server.url}/#costs?days=all&model=slow`);
    await eventually(() => tries.length).toBe(1);
    await page.clock.fastForward(30_000);
    await text(page.getByRole('alert')).toContain('The server does not answer.');
    await eventually(() => tries.length).toBe(2);
    await page.clock.fastForward(40_000);
    await tries[1].continue();
    await text(figure(page, 'Cost')).toBe('$3.00');
  });

  test('every view says once, in sight, that its server has stopped, and goes on when it is back', async () => {
    const store = await emptyStore();
    let own = await startTestServer({}, store);
    onTestFinished(() => own.stop().then(store.drop));
    const attributes = { task_id: 'job' };
    const failed = (session, id, ms) => [
      inTurn(session, id).attempt(id, ms, { costUsd: 1, attributes }),
      inTurn(session, id).status(ms + 60, 'failed'),
    ];
    await own.append([
      ...times(60, (at) => failed(`s${at}`, 'turn', at)),
      ...times(9, (at) => failed('s0', `t${at}`, at)),
    ]);
    const views = ['sessions', 'session?id=s0', 'costs?days=all', 'task?id=job', 'failures?days=all'];
    const pages = await Promise.all(views.map((view) => openPage(`${own.url}/#${view}`)));
    const [sessions, session, costs, task, failures] = pages;
    for (const page of pages) await page.locator('td, button.line').first().waitFor();

    await own.stop();
    for (const page of pages) await page.evaluate(() => scrollTo(0, document.body.scrollHeight));
    for (const page of pages) {
      await texts(page.getByRole('alert')).toEqual([
        expect.stringMatching(/^The server does not answer\. These figures are from .* Trying again…$/),
      ]);
      const top = await topOf(page.getByRole('alert'));
      expect(top > 0 && top < page.viewportSize().height).toBe(true);
    }

    own = await startTestServer({ port: new URL(own.url).port }, store);
    await own.append(failed('s0', 'late', 10));
    await link(sessions, 's1').waitFor();
    await text(figure(session, 'Cost')).toBe('$11.00');
    for (const page of [costs, task, failures]) await text(page.locator('main')).toContain('$70.00');
    for (const page of pages) await texts(page.getByRole('alert')).toEqual([]);
  });
});
