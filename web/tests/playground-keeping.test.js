// Nothing is lost.
import assert from 'node:assert/strict';
import { test } from 'node:test';

import { answer, shown } from './harness.js';
import {
  add,
  button,
  choose,
  dialog,
  downloaded,
  inState,
  listing,
  noticed,
  open,
  opened,
  ready,
  usePlayground,
  write,
} from './playground-page.js';

const visit = usePlayground();

async function reload(page) {
  await page.reload();
  await ready(page);
}

async function newTab(page) {
  const tab = await page.context().newPage();
  await tab.goto(page.url());
  await ready(tab);
  return tab;
}

test('the text, the added files and the saved files survive a reload', async (t) => {
  const page = await visit(t);
  await add(page, { STEP: 'x,7\r\n' });
  await noticed(page, 'Added STEP as data');
  await write(page, '10 OPEN "I",1,"STEP":INPUT #1,A$,N:OPEN "O",2,"SCORE":PRINT #2,N*6:CLOSE');
  await button(page, 'Run').click();
  await page.locator('#saved').waitFor();
  const reader = '10 OPEN "I",1,"SCORE":INPUT #1,S:OPEN "I",2,"STEP":INPUT #2,A$,N:PRINT S*N';
  await write(page, reader);
  await reload(page);
  assert.equal(await listing(page), reader);
  await button(page, 'Run').click();
  await shown(page, '294');

  await page.getByText('Saved by the program').click();
  const { bytes } = await downloaded(page, () => button(page, 'Download SCORE').click());
  assert.match(bytes.toString(), /^ 42/);
  await button(page, 'Remove SCORE').click();
  await button(dialog(page), 'Remove').click();
  await page.locator('#saved').waitFor({ state: 'hidden' });
  await reload(page);
  await button(page, 'Run').click();
  await shown(page, 'File not found');
});

test('an example, a file and a link each ask before they replace unsaved work', async (t) => {
  const page = await visit(t);
  await write(page, '10 REM mine');
  for (const replace of [
    () => choose(page, 'Examples', 'advent'),
    () => open(page, { 'other.bas': '10 END' }),
    () => page.goto(`${page.url()}#example=advent`),
  ]) {
    await replace();
    await button(dialog(page), 'Cancel').click();
    assert.equal(await listing(page), '10 REM mine');
  }
  await choose(page, 'Examples', 'advent');
  await button(dialog(page), 'Keep as a draft').click();
  await opened(page, 'advent.bas');
  await choose(page, 'Open', 'harbour.bas');
  await opened(page, 'harbour.bas');
  assert.equal(await listing(page), '10 REM mine');

  await choose(page, 'Examples', 'advent');
  await button(dialog(page), 'Discard').click();
  await opened(page, 'advent.bas');
  await button(page, 'Open').click();
  assert.doesNotMatch(await dialog(page).textContent(), /Drafts/);
});

test('lines typed at the prompt outlast a run and a reload, and are merged into the listing', async (t) => {
  const page = await visit(t);
  await open(page, { 'a.txt': 'Type this.\n\n10 INPUT A\n20 PRINT "OLD"\n30 STOP\n' });
  await opened(page, 'a.txt');
  await inState(page, 'input');
  await answer(page, '7');
  await shown(page, 'OLD');
  for (const line of ['20 PRINT A*111', 'LIST', '30', '5 REM <b>', '25 END']) {
    await answer(page, line);
    await page.locator('.machine-log').getByText(line, { exact: true }).first().waitFor();
  }
  await button(page, 'Run').click();
  await reload(page);
  await choose(page, 'Examples', 'advent');
  await button(dialog(page), 'Cancel').click();
  assert.equal(await page.locator('#typed-lines').textContent(), '20 PRINT A*111\n30\n5 REM <b>\n25 END');
  await write(page, `${await listing(page)}\nHave fun.`);
  await button(page, 'Merge').click();
  assert.equal(
    await listing(page),
    'Type this.\n\n5 REM <b>\n10 INPUT A\n20 PRINT A*111\n25 END\n\nHave fun.\n',
  );
  await page.locator('#typed').waitFor({ state: 'hidden' });
});

test('lines that are pasted at the prompt, or numbered by AUTO, can become a new listing', async (t) => {
  const page = await visit(t);
  await page.getByLabel('Dialect').selectOption('mbasic');
  await button(page, 'Prompt').click();
  await shown(page, 'MBASIC');
  await inState(page, 'prompt');
  await page.context().grantPermissions(['clipboard-write']);
  await page.evaluate(() => navigator.clipboard.writeText('NEW\r\n20 B=7\r\n10 A=6\r\nAUTO 30\r\n'));
  await page.keyboard.press('Control+v');
  await shown(page, /AUTO 30\s*30/);
  await answer(page, 'PRINT A*B');
  await button(page, 'New listing').click();
  await opened(page, 'typed.bas');
  assert.equal(await listing(page), '10 A=6\n20 B=7\n30 PRINT A*B\n');
});

test('two tabs keep their own work, and a later visit finds both', async (t) => {
  const first = await visit(t);
  await write(first, '10 REM first');
  await reload(first);
  const second = await newTab(first);
  assert.equal(await listing(second), '10 REM first');
  await write(second, '10 REM second');
  await reload(second);
  await reload(first);
  assert.deepEqual([await listing(first), await listing(second)], ['10 REM first', '10 REM second']);

  const later = await newTab(first);
  await button(later, 'Open').click();
  const found = `${await listing(later)} ${await dialog(later).textContent()}`;
  assert.deepEqual(found.match(/REM (first|second)/g).sort(), ['REM first', 'REM second']);
});

test('a full store is said to be full', async (t) => {
  const page = await visit(t);
  await page.evaluate(() => {
    for (let size = 1 << 23; size >= 1; size /= 2) {
      try {
        localStorage.setItem(String(size), 'x'.repeat(size));
      } catch {
        // A smaller piece may fit.
      }
    }
  });
  await write(page, '10 OPEN "O",1,"SCORE":PRINT #1,42:CLOSE');
  await noticed(page, 'storage is full, so your listing');
  await button(page, 'Run').click();
  await noticed(page, 'storage is full, so SCORE');
});

test('a refused store is said to be refused, and programs still run', async (t) => {
  const refuse = () => {
    const get = () => {
      throw new DOMException('Access is denied', 'SecurityError');
    };
    for (const name of ['localStorage', 'sessionStorage']) Object.defineProperty(window, name, { get });
  };
  const page = await visit(t, { prepare: (blank) => blank.addInitScript(refuse) });
  await write(page, '10 PRINT 6*7');
  await noticed(page, 'refuses to store');
  await button(page, 'Run').click();
  await shown(page, '42');
});

test('an endless loop of machine code leaves the page working', async (t) => {
  const page = await visit(t);
  await page.getByLabel('Speed').selectOption('max');
  await write(page, '10 POKE 40000,243: POKE 40001,24: POKE 40002,254: PRINT "LOOPING": RANDOMIZE USR 40000');
  await button(page, 'Run').click();
  await shown(page, 'LOOPING');
  await write(page, '10 PRINT 6*7');
  await inState(page, 'running');
  await button(page, 'Run').click();
  await shown(page, '42');
});
