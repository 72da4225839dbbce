// What comes into the playground, and what goes out.
import assert from 'node:assert/strict';
import { join } from 'node:path';
import { test } from 'node:test';
import { pathToFileURL } from 'node:url';
import { deflateSync } from 'node:zlib';

import { answer, needsShared, root, scratch, shared, shown, typein } from './harness.js';
import {
  add,
  button,
  choose,
  contents,
  dialog,
  downloaded,
  editor,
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

/** LD BC,12345 and RET. */
const routine = Buffer.from([0x01, 0x39, 0x30, 0xc9]);

function converted(t, files, args) {
  const folder = scratch(t, files);
  const { status, stderr } = typein(folder, ['convert', ...args]);
  assert.equal(status, 0, stderr);
  return contents(folder, args.at(-1));
}

test('a tape runs whole, and still does when its listing is edited', async (t) => {
  const program = '10 CLEAR 39999: LOAD "" CODE\n20 PRINT USR 40000\n30 STOP\n40 PRINT "END"\n';
  const files = { 'game.bas': program, 'code.bin': routine };
  const tape = converted(t, files, ['--dialect', 'sinclair', 'game.bas', 'code.bin@40000', 'game.tap']);
  const page = await visit(t);
  await open(page, { 'game.tap': tape });
  await shown(page, '12345');
  await write(page, (await listing(page)).replace('40000', '40000+1').replace(/ *30 STOP *\n/, ''));
  await button(page, 'Run').click();
  await shown(page, /12346\s*END/);
});

test('a snapshot and a saved program open as listings', async (t) => {
  const page = await visit(t);
  const snapshot = contents(root, 'tests/cases/files/zx-snapshot-listed/p.z80');
  await open(page, { 'p.z80': snapshot });
  await opened(page, 'p.bas');
  assert.equal(await listing(page), typein(scratch(t, { 'p.z80': snapshot }), ['list', 'p.z80']).stdout);
  await open(page, {
    'b.prg': converted(t, { 'b.bas': '10 PRINT 6*7' }, ['--dialect', 'cbm', 'b.bas', 'b.prg']),
  });
  await opened(page, 'b.bas');
  await shown(page, ' 42');
});

test('a ZX81 listing runs, and a .p opens with the code in its REM', async (t) => {
  const page = await visit(t);
  await open(page, { 'power.bas': '10 SCROLL\n20 PRINT 2**10\n' });
  await shown(page, '1024');
  const files = { 'usr.bas': '10 PRINT USR 16514\n', 'code.bin': routine };
  await open(page, { 'usr.p': converted(t, files, ['usr.bas', 'code.bin@16514', 'usr.p']) });
  await opened(page, 'usr.bas');
  assert.equal(await listing(page), '1 REM ▘TK\\{201}\n10 PRINT USR 16514\n');
  await shown(page, '12345');
});

test("a tape's other programs can be chosen", async (t) => {
  const files = { 'a.bas': '10 PRINT 11*11', 'b.bas': '10 PRINT 12*12' };
  const page = await visit(t);
  await open(page, {
    'two.tap': converted(t, files, ['--dialect', 'sinclair', 'a.bas', 'b.bas', 'two.tap']),
  });
  await shown(page, '121');
  await noticed(page, 'Program, under Added files, takes the others: 2 "b"');
  await page.getByRole('spinbutton', { name: 'Program' }).fill('2');
  await page.keyboard.press('Enter');
  await shown(page, '144');
});

test('files that come together are one program', async (t) => {
  const page = await visit(t);
  await open(page, { 'errata.bas': '20 PRINT A*3', 'game.bas': '10 A=111\n20 PRINT A' });
  await shown(page, '333');
});

test('an article is dropped or pasted, as a web page or in a named encoding', async (t) => {
  const page = await visit(t);
  const html = `<html><script>document.title = 'run'</script><p>Type this in:</p><img src="a.png">
    <p>10 A=1:B=2<br>20 IF A<B THEN PRINT "LESS &amp;  &lt;b&gt;"<br>30 IF B>A THEN PRINT "MORE"</p></html>`;
  const dataTransfer = await page.evaluateHandle((text) => {
    const data = new DataTransfer();
    data.items.add(new File([text], 'post.html'));
    return data;
  }, html);
  await page.dispatchEvent('#editor', 'drop', { dataTransfer });
  await opened(page, 'post.txt');
  await shown(page, /LESS & {2}<b>\s*MORE/);

  await open(page, { 'dos.bas': Buffer.from('10 PRINT "caf\x82"\n', 'latin1') });
  await dialog(page).getByRole('combobox').fill('cp437');
  await page.keyboard.press('Enter');
  await opened(page, 'dos.bas');
  assert.equal(await listing(page), '10 PRINT "café"\n');

  await page.context().grantPermissions(['clipboard-write']);
  await page.evaluate(() => navigator.clipboard.writeText('Here is my program.\n10 PRINT 111*3\n'));
  await page.locator('h1').click();
  await page.keyboard.press('Control+v');
  await shown(page, '333');
});

test('a break inside a line stays one, through an edit and a reload', async (t) => {
  const page = await visit(t);
  await open(page, { 'a.bas': '10 PRINT 111*\n\r3\r\n\r\n20 PRINT "END"\r\n' });
  await shown(page, /333\s*END/);
  await page.context().grantPermissions(['clipboard-write']);
  await page.evaluate(() => navigator.clipboard.writeText('30 REM\r\n40 REM\r\n'));
  await editor(page).click();
  await page.keyboard.press('Control+End');
  await page.keyboard.press('Control+v');
  await page.locator('.cm-line').filter({ hasText: '40 REM' }).waitFor();
  await page.reload();
  await ready(page);
  const { bytes } = await downloaded(page, () => choose(page, 'Download', 'Text'));
  assert.equal(bytes.toString(), '10 PRINT 111*\n\r3\n\n20 PRINT "END"\n30 REM\n40 REM\n');

  await open(page, { 'reversed.bas': '10 PRINT 1\n\r20 PRINT 2\n\r' });
  await opened(page, 'reversed.bas');
  assert.equal(await listing(page), '10 PRINT 1\n20 PRINT 2\n');
});

test("a new listing does not have the last program's output beside it", async (t) => {
  const page = await visit(t);
  await open(page, { 'a.bas': '10 PRINT 111*3' });
  await shown(page, '333');
  await choose(page, 'Open', 'A new listing');
  await shown(page, /^Press Run[^3]*$/);
});

test('a bad file gets the message that the command gives', async (t) => {
  const page = await visit(t);
  const tape = converted(t, { 'a.bas': '10 PRINT 1' }, ['--dialect', 'sinclair', 'a.bas', 'a.tap']);
  const files = {
    'cut.tap': tape.subarray(0, -5),
    'letter.txt': 'Dear Sir,\n',
    'a.png': contents(root, 'docs/harbour.png'),
  };
  for (const [name, bytes] of Object.entries(files)) {
    await open(page, { [name]: bytes });
    await noticed(page, name);
    const { stderr } = typein(scratch(t, files), [name]);
    assert.equal(await page.getByRole('alert').textContent(), stderr.trim());
  }
  assert.match(await listing(page), /Harbour/);
});

test('errata, code and data go with a program, into a link and into each download', async (t) => {
  const page = await visit(t);
  const program = '10 CLEAR 39999: LOAD "five" CODE 50000\n20 PRINT "WRONG"\n';
  await open(page, { 'game.bas': program });
  await opened(page, 'game.bas');
  const five = converted(t, { 'five.bin': '\x05' }, ['five.bin@50000', 'five.hex']);
  await add(page, { 'fix.bas': '20 PRINT USR 40000+PEEK 50000\n', 'five.hex': five, 'code.bin': routine });
  await dialog(page).getByRole('textbox').fill('40000');
  await page.keyboard.press('Enter');
  await noticed(page, 'Added code.bin as machine code');
  await page.getByLabel('Use of five.hex').selectOption('Data');
  await button(page, 'Run').click();
  await shown(page, '12350');

  const text = await downloaded(page, () => choose(page, 'Download', 'Text'));
  assert.deepEqual([text.name, text.bytes.toString()], ['game.bas', program]);
  const tape = await downloaded(page, () => choose(page, 'Download', 'The machine'));
  assert.match(
    typein(scratch(t, { [tape.name]: tape.bytes }), ['list', 'game.tap']).stdout,
    /20 PRINT USR 40000/,
  );
  const written = await downloaded(page, () => choose(page, 'Download', 'A page'));

  await button(page, 'Share').click();
  const friend = await visit(t, {
    fragment: new URL(await page.getByLabel('Link', { exact: true }).inputValue()).hash,
  });
  await shown(friend, '12350');
  assert.equal(await listing(friend), program);
  await friend.goto(pathToFileURL(join(scratch(t, { [written.name]: written.bytes }), 'game.html')).href);
  await shown(friend, '12350');
});

test('a saved program that cannot hold the added code is downloaded without it, and says so', async (t) => {
  const page = await visit(t);
  await page.getByLabel('Dialect').selectOption('mbasic');
  await write(page, '10 PRINT PEEK(40000)');
  await choose(page, 'Add…', 'Pasted text');
  await dialog(page).getByRole('textbox').fill(':019C4000071C\n:00000001FF\n');
  await button(dialog(page), 'OK').click();
  await noticed(page, 'Added pasted-1.txt as machine code');
  const { name, bytes } = await downloaded(page, () => choose(page, 'Download', 'The machine'));
  await noticed(page, 'does not hold pasted-1.txt');
  const args = ['--dialect', 'mbasic', '--tokenised', 'text.bas', name];
  assert.deepEqual(bytes, converted(t, { 'text.bas': '10 PRINT PEEK(40000)' }, args));
});

test("the machine's own file has the code that the program loads, in the order in which it asks", async (t) => {
  const page = await visit(t);
  const hex = (byte, address) => converted(t, { 'x.bin': byte }, [`x.bin@${address}`, 'x.hex']);
  await open(page, {
    'game.bas': '10 LOAD "zed" CODE: LOAD "ay" CODE: PRINT PEEK 50000*PEEK 50001',
    'ay.hex': hex('\x06', 50000),
    'zed.hex': hex('\x07', 50001),
  });
  await page.getByLabel('Use of ay.hex').selectOption('Data');
  await page.getByLabel('Use of zed.hex').selectOption('Data');
  await page.getByLabel('Dialect').selectOption('sinclair');
  const { name, bytes } = await downloaded(page, () => choose(page, 'Download', 'The machine'));
  assert.deepEqual(bytes.toString('latin1').match(/(zed|ay) {7}/g), ['zed       ', 'ay       ']);
  assert.match(typein(scratch(t, { [name]: bytes }), [name]).stdout, /^42$/m);
});

test(
  "an article that is added for its code does not bring its listing into the machine's own file",
  needsShared,
  async (t) => {
    const page = await visit(t);
    await page.getByLabel('Dialect').selectOption('sinclair');
    await write(page, '10 PRINT 1');
    await add(page, { 'article.txt': contents(shared, 'listings/venturespeak/article.txt') });
    await noticed(page, 'as machine code');
    const { name, bytes } = await downloaded(page, () => choose(page, 'Download', 'The machine'));
    await noticed(page, 'the program must LOAD it');
    const { stdout, stderr } = typein(scratch(t, { [name]: bytes }), ['list', name]);
    assert.equal(stdout, '10 PRINT 1\n');
    assert.match(stderr, /left out the tape's code/);
    assert.doesNotMatch(stderr, /--program/);
  },
);

test("the machine's own file is said to lack the rest of a disk", async (t) => {
  const page = await visit(t);
  const programs = { 'a.bas': '10 PRINT 1', 'b.bas': '10 PRINT 2' };
  await open(page, { 'two.d64': converted(t, programs, ['--dialect', 'cbm', 'a.bas', 'b.bas', 'two.d64']) });
  await page
    .locator('#dialect option:checked')
    .filter({ hasText: 'Commodore' })
    .waitFor({ state: 'attached' });
  await downloaded(page, () => choose(page, 'Download', 'The machine'));
  await noticed(page, 'two.prg does not hold any other file of two.d64');
});

test('a file that the program saved is said to be left out, until it is added', async (t) => {
  const page = await visit(t);
  await write(page, '10 OPEN "O",1,"MAP":PRINT #1,111:CLOSE');
  await button(page, 'Run').click();
  await page.getByText('Saved by the program').click();
  await inState(page, 'prompt');
  await write(page, '10 OPEN "I",1,"MAP":INPUT #1,N:PRINT N*3');
  await downloaded(page, () => choose(page, 'Download', 'A page'));
  await noticed(page, 'left out: MAP');
  await button(page, 'Share').click();
  await dialog(page).getByText('left out: MAP').waitFor();
  await page.keyboard.press('Escape');

  await button(page, 'Add MAP').click();
  const { name, bytes } = await downloaded(page, () => choose(page, 'Download', 'A page'));
  assert.doesNotMatch(await page.locator('#notices').textContent(), /left out/);
  await page.goto(pathToFileURL(join(scratch(t, { [name]: bytes }), name)).href);
  await shown(page, '333');
});

test('a long link is said to be long, and a bad one is refused', async (t) => {
  const page = await visit(t, { fragment: '#example=advent' });
  await button(page, 'Share').click();
  await dialog(page).getByText('very long').waitFor();
  const link = await page.getByLabel('Link', { exact: true }).inputValue();
  await page.keyboard.press('Escape');
  const linkOf = (json) => link.replace(/=.*/, `=${deflateSync(json).toString('base64url')}`);
  for (const [address, message] of [
    [link.slice(0, -8), 'the link is cut short or damaged'],
    [linkOf(' '.repeat(17 << 20)), 'the link unpacks to more than 16 MiB'],
    [linkOf('{"name":1}'), 'the link is cut short or damaged'],
    [link.replace(/#.*/, '#example=none'), 'there is no example called none'],
  ]) {
    await page.goto(address);
    await noticed(page, message);
    await button(page, 'Dismiss').click();
  }
  assert.equal(await page.getByLabel('File name').inputValue(), 'advent.bas');
});

test("a program's text and its names stay text", async (t) => {
  const page = await visit(t);
  const markup = '<img src=x id=made>';
  await open(page, { [`${markup}.bas`]: `10 PRINT "</script>${markup}"\n20 GOTO ${markup}\n` });
  await shown(page, `</script>${markup}`);
  await add(page, { [`${markup}.dat`]: markup });
  await noticed(page, `Added ${markup}.dat as data`);
  await page.locator('#problems.found').click();
  await page.reload();
  await ready(page);
  await choose(page, 'Examples', 'harbour');
  await dialog(page).getByText(`${markup}.bas has changes`).waitFor();
  assert.equal(await page.locator('#made').count(), 0);
});

test('the published articles play', needsShared, async (t) => {
  const page = await visit(t);
  await open(page, { 'panks.txt': contents(shared, 'listings/panks/article.txt') });
  await opened(page, 'panks.txt');
  await choose(page, 'Add…', 'panks-errata');
  await noticed(page, 'Added panks-errata.bas');
  await button(page, 'Run').click();
  await shown(page, 'tavern');
  await answer(page, 'INVENTORY');
  await shown(page, 'empty handed');

  await open(page, { 'keytest.bas': contents(shared, 'listings/venturespeak/keytest.bas') });
  await button(dialog(page), 'Discard').click();
  await opened(page, 'keytest.bas');
  await add(page, { 'article.txt': contents(shared, 'listings/venturespeak/article.txt') });
  await noticed(page, 'Added article.txt as machine code');
  await button(page, 'Run').click();
  await inState(page, 'running');
  await page.keyboard.type('get sword\n');
  await shown(page, 'GET SWORD [9]');
});
