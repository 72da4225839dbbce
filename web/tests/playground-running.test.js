// The editor and the machine's controls.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { test } from 'node:test';

import { answer, phone, scratch, shown, typein } from './harness.js';
import {
  button,
  choose,
  dialog,
  downloaded,
  editor,
  inState,
  listing,
  opened,
  usePlayground,
  write,
} from './playground-page.js';

const visit = usePlayground();

const chosenDialect = (page, title) =>
  page.locator('#dialect option:checked').filter({ hasText: title }).waitFor({ state: 'attached' });

test('the first view runs an example within its security policy, and gives a screenshot', async (t) => {
  const complaints = [];
  const prepare = (page) =>
    page.on('console', (line) => line.type() === 'error' && complaints.push(line.text()));
  const page = await visit(t, { prepare });
  assert.match(await listing(page), /^10 REM Harbour at dusk/);
  await chosenDialect(page, /^Automatic: Sinclair/);
  await page.getByLabel('Speed').selectOption('max');
  await shown(page, 't y p e i n');
  const { name, bytes } = await downloaded(page, () => button(page, 'Screenshot').click());
  assert.deepEqual([name, bytes.toString('latin1', 1, 4)], ['harbour.png', 'PNG']);
  assert.deepEqual(complaints, []);
});

test('the editor highlights, checks and explains', async (t) => {
  const page = await visit(t);
  await page.getByLabel('Dialect').selectOption('mbasic');
  await write(page, '10 SCORE=1:PRINT "TO";SCORE:REM IF\n20 GOTO 99');
  await page.locator('.cm-lint-marker').waitFor();
  assert.deepEqual(await page.locator('.keyword').allTextContents(), ['PRINT', 'REM', 'GOTO']);
  await button(page, '1 problem').click();
  assert.match(await page.locator('.cm-panel-lint li').textContent(), /99/);

  await page.locator('.keyword').first().hover();
  assert.match(await page.locator('.cm-tooltip .help').textContent(), /PRINT/);
  await page.locator('.keyword').last().click();
  await page.getByLabel('Keyword help').filter({ hasText: 'GOTO' }).waitFor();

  await page.getByLabel('Dialect').selectOption('cbm');
  await write(page, '10 FORI=ATOB:NEXT');
  await page.locator('.keyword').filter({ hasText: /^TO$/ }).waitFor();
});

test('a long line with no blanks starts beside its number', async (t) => {
  const page = await visit(t);
  await page.getByLabel('Dialect').selectOption('cbm');
  await write(page, `10 PRINT${'A,'.repeat(35)}`);
  const keyword = page.locator('.keyword').filter({ hasText: 'PRINT' });
  await page.locator('.cm-line:only-child').filter({ has: keyword }).waitFor();
  const [number, first] = await Promise.all([
    page.locator('.line-number').boundingBox(),
    keyword.boundingBox(),
  ]);
  assert.equal(first.y, number.y);
});

test('every dialect runs, breaks, answers at its prompt and continues', async (t) => {
  const page = await visit(t);
  const program = '10 LET N=0\n20 PRINT "GOING"\n30 IF N=0 THEN GOTO 30\n40 PRINT "GOT";N*2';
  await write(page, program);
  const values = await page.locator('#dialect option').evaluateAll((all) => all.map(({ value }) => value));
  assert.ok(values.length > 6);
  for (const dialect of values.filter(Boolean)) {
    await page.getByLabel('Dialect').selectOption(dialect);
    await button(page, 'Run').click();
    await inState(page, 'running');
    await shown(page, 'GOING');
    await button(page, 'Break').click();
    await answer(page, 'LET N=21');
    await answer(page, 'PRINT N*3');
    await shown(page, '63');
    await button(page, 'Continue').click();
    await shown(page, /GOT ?42/);
    await inState(page, 'prompt');
  }
  await button(page, 'Prompt').click();
  await page.locator('.machine').filter({ hasNotText: 'GOT' }).waitFor();
  await answer(page, 'PRINT 6*37');
  await shown(page, '222');
});

test('it works by keyboard alone', async (t) => {
  const page = await visit(t);
  const tabTo = async (locator) => {
    const hasFocus = () => locator.evaluate((element) => element.matches(':focus'));
    for (let presses = 0; !(await hasFocus()); presses++) {
      assert.ok(presses < 60, 'Tab never gets there');
      await page.keyboard.press('Tab');
    }
  };
  await tabTo(button(page, 'Open'));
  await page.keyboard.press('Enter');
  await tabTo(dialog(page).getByRole('button', { name: 'A new listing' }));
  await page.keyboard.press('Enter');
  await opened(page, 'untitled.bas');
  await tabTo(editor(page));
  await page.keyboard.type('10 INPUT A:PRINT A*A');
  await page.keyboard.press('Control+Enter');
  await answer(page, '12');
  await shown(page, '144');
});

test("a phone's width shows one pane at a time, and nothing sticks out", async (t) => {
  const page = await visit(t, { device: phone, fragment: '#example=skyscrapers' });
  const width = () => page.evaluate(() => document.documentElement.scrollWidth);
  await inState(page, 'input');
  assert.deepEqual([await editor(page).isVisible(), await width()], [false, phone.viewport.width]);
  await button(page, 'Listing').tap();
  await write(page, '10 PRINT 6*7');
  assert.equal(await width(), phone.viewport.width);
  await button(page, 'Run').tap();
  await shown(page, '42');
  assert.ok(await page.locator('.machine').isVisible());
});

async function replay(t, { name, bytes }) {
  const folder = scratch(t, { [name]: bytes });
  execFileSync('python3', ['-m', 'zipfile', '-e', name, 'unpacked'], { cwd: folder });
  const { stdout, stderr } = typein(folder, ['test', 'unpacked']);
  assert.match(stdout + stderr, /^1 passed, 0 failed$/m);
}

test("a game with Venturespeak's Z80 parser is played and recorded, and the command replays it", async (t) => {
  const page = await visit(t);
  await page.getByLabel('Speed').selectOption('10');
  await choose(page, 'Examples', 'skerry');
  await shown(page, 'Press ENTER to step ashore');
  await button(page, 'Record').click();
  await page.locator('#record[aria-pressed=true]').waitFor();
  await shown(page, 'Press ENTER to step ashore');
  await page.keyboard.press('Enter');
  await shown(page, 'Ways: N E');
  await page.keyboard.type('e, open chest\n');
  await shown(page, 'You open the chest');
  await replay(t, await downloaded(page, () => button(page, 'Record').click()));
});

test('a recording has the files that the program saved earlier', async (t) => {
  const page = await visit(t);
  await write(page, '10 OPEN "O",1,"SCORE":PRINT #1,42:CLOSE');
  await button(page, 'Run').click();
  await page.locator('#saved').waitFor();
  await write(page, '10 OPEN "I",1,"SCORE":INPUT #1,S:INPUT "MORE";M:PRINT S+M');
  await button(page, 'Record').click();
  await inState(page, 'input');
  const recording = await downloaded(page, () => answer(page, '8'));
  assert.match(recording.bytes.toString(), /^ 50/m);
  await replay(t, recording);
});
