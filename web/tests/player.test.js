// Pages that `typein convert` has written, opened from disk and played as a person would.
import assert from 'node:assert/strict';
import { join } from 'node:path';
import { after, before, test } from 'node:test';
import { pathToFileURL } from 'node:url';

import {
  answer,
  desktop,
  launch,
  needsShared,
  newPage,
  phone,
  scratch,
  shared,
  shown,
  typein,
} from './harness.js';

let browser;
before(async () => (browser = await launch()));
after(() => browser.close());

/** Gives the page's path. */
function write(t, args, files) {
  const folder = scratch(t, files);
  const { status, stderr } = typein(folder, ['convert', ...args, 'game.html']);
  assert.equal(status, 0, stderr);
  return join(folder, 'game.html');
}

const listing = (t, dialect, text) =>
  write(t, ['game.bas', '--dialect', dialect], { 'game.bas': `${text}\n` });

async function open(t, path, { device = desktop, prepare } = {}) {
  const page = await newPage(t, browser, device);
  page.on('dialog', (dialog) => dialog.accept('ikjlm'));
  if (prepare) await page.addInitScript(prepare);
  await page.goto(pathToFileURL(path).href);
  return page;
}

const button = (page, name) => page.getByRole('button', { name, exact: true });
const ended = (page) => button(page, 'Play again').waitFor();
const logText = async (page) => (await page.getByRole('log').innerText()).trim();

/** The colours at those fractions of the screen's width and height. */
function coloursAt(page, points) {
  return page.locator('.machine-screen canvas').evaluate((canvas, points) => {
    const at = ([x, y]) =>
      canvas.getContext('2d').getImageData(x * canvas.width, y * canvas.height, 1, 1).data;
    return points.map((point) => [...at(point)].slice(0, 3).join());
  }, points);
}

test('a text game has a line editor with history, makes no request, and can be played again', async (t) => {
  const path = listing(
    t,
    'mbasic',
    '10 INPUT "NAME";N$:IF N$="Q" THEN END\n20 C=C+1:PRINT C;"HELLO ";N$:GOTO 10',
  );
  const page = await newPage(t, browser);
  const requests = [];
  page.on('request', (request) => request.url().startsWith('blob:') || requests.push(request.url()));
  await page.goto(pathToFileURL(path).href);
  await answer(page, 'ADA');
  await shown(page, '1 HELLO ADA');
  await page.locator('[data-state=input]').waitFor();
  for (const key of ['ArrowUp', 'Home', 'Delete', 'I', 'Enter']) await page.keyboard.press(key);
  await shown(page, '2 HELLO IDA');
  await answer(page, 'Q');
  await ended(page);
  await shown(page, 'NAME? Q');
  assert.equal(await logText(page), 'NAME? ADA\n 1 HELLO ADA\nNAME? IDA\n 2 HELLO IDA\nNAME? Q');
  await page.getByText('2 HELLO IDA').click({ clickCount: 3 });
  assert.equal(await page.evaluate(() => getSelection().toString().trim()), '2 HELLO IDA');

  await button(page, 'Play again').click();
  await answer(page, 'BOB');
  await shown(page, '1 HELLO BOB');
  assert.doesNotMatch(await logText(page), /ADA/);
  assert.deepEqual(requests, [pathToFileURL(path).href]);
});

test("Skerry Light's Z80 parser plays, and a saved position survives a reload", async (t) => {
  const page = await open(t, write(t, ['skerry']));
  const begin = async () => {
    await shown(page, 'Press ENTER');
    await page.keyboard.press('Enter');
  };
  const say = async (command) => {
    await page.locator('.machine-screen-text > div').filter({ hasText: /^>.?$/ }).waitFor();
    await page.keyboard.type(`${command}\n`, { delay: 30 });
  };
  await begin();
  await say('e, open chest, get lantern, save');
  await shown(page, 'Saved.');
  await page.waitForFunction(() => localStorage.length > 0);
  await page.reload();
  await begin();
  await say('restore, i');
  await shown(page, 'You have a lantern.');
});

test("Venturespeak's published code parses a command", needsShared, async (t) => {
  const files = ['outline.bas', 'keyboard.lst', 'parser.lst'].map((name) =>
    join(shared, 'listings/venturespeak', name),
  );
  const page = await open(t, write(t, [...files, '--dialect', 'sinclair']));
  await shown(page, 'Vocabulary ends');
  await page.keyboard.type('put the sword in the chest\n', { delay: 30 });
  await shown(page, 'You put the bright sword in the');
});

const keyWatcher = '10 CLS\n20 PRINT AT 0,0;"stick ";IN 31;" key ";CODE INKEY$;" end  ": GO TO 20';

test('keys are down for as long as they are held, and Tab leaves with all of them up', async (t) => {
  const page = await open(t, listing(t, 'sinclair', keyWatcher));
  await shown(page, 'stick 0 key 0 end');
  await page.keyboard.down('q');
  await shown(page, 'key 113 end');
  await page.keyboard.up('q');
  await shown(page, 'key 0 end');
  await page.keyboard.down('ArrowUp');
  await page.keyboard.down('ArrowRight');
  await shown(page, 'stick 9 ');
  await page.keyboard.up('ArrowUp');
  await shown(page, 'stick 1 ');
  await page.keyboard.press('Shift+Tab');
  await shown(page, 'stick 0 key 0 end');
  assert.equal(await page.evaluate(() => document.activeElement.closest('.machine')), null);
});

test("on a phone, the pad holds arrows or a game's own letters", async (t) => {
  const page = await open(t, listing(t, 'sinclair', keyWatcher), { device: phone });
  const hold = async (name, text) => {
    await button(page, name).dispatchEvent('pointerdown');
    await shown(page, text);
    await button(page, name).dispatchEvent('pointerup');
    await shown(page, 'stick 0 key 0 end');
  };
  await hold('Left', 'stick 2 ');
  await hold('Fire', 'stick 16 ');
  await page.getByLabel('Keys of the pad').selectOption('Q A O P');
  await hold('Right', 'key 112 end');
  await page.getByLabel('Keys of the pad').selectOption('Other keys…');
  await hold('Fire', 'key 109 end');
  assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), phone.viewport.width);
  await button(page, 'Break').tap();
  await ended(page);
});

test("a phone's keyboard, which names no keys, types to INKEY$ and to INPUT", async (t) => {
  const program = '10 PRINT "KEY"\n20 K$=INKEY$:IF K$="" THEN 20\n30 INPUT A$:PRINT K$;"+";A$';
  const page = await open(t, listing(t, 'mbasic', program), { device: phone });
  await shown(page, 'KEY');
  await button(page, 'Keyboard').tap();
  await page.keyboard.insertText('y');
  await page.locator('[data-state=input]').waitFor();
  await page.keyboard.insertText('north');
  await button(page, 'Enter').tap();
  await shown(page, 'y+north');
});

test('the canvas has the exact pixels, and the screen has its text', async (t) => {
  const page = await open(t, listing(t, 'sinclair', '10 PLOT INK 2;0,175: PRINT AT 5,3;"Ahoy": PAUSE 0'));
  await shown(page, 'Ahoy');
  const [corner, edge, next] = await coloursAt(page, [
    [0, 0],
    [0.99 / 256, 0.99 / 192],
    [1 / 256, 0],
  ]);
  assert.deepEqual([corner, edge, next], ['215,0,0', '215,0,0', '215,215,215']);
  assert.equal(await page.locator('.machine-screen-text > div').nth(5).textContent(), '   Ahoy');
});

test('block graphics are drawn without a font', async (t) => {
  const page = await open(t, listing(t, 'trs80', '10 CLS:SET(0,0):SET(1,2):PRINT @64,"DONE"\n20 GOTO 20'));
  await shown(page, 'DONE');
  const blocks = [0, 1, 2].flatMap((y) => [0, 1].map((x) => [(x + 0.5) / 128, (y + 0.5) / 48]));
  const lit = (await coloursAt(page, blocks)).map((colour) => colour !== '0,0,0');
  assert.deepEqual(lit, [true, false, false, false, false, true]);
});

test('a BEEP sounds at its pitch', async (t) => {
  const prepare = () => {
    window.heard = [];
    const { start } = AudioBufferSourceNode.prototype;
    AudioBufferSourceNode.prototype.start = function (when) {
      window.heard.push(...this.buffer.getChannelData(0));
      start.call(this, when);
    };
  };
  const page = await open(t, listing(t, 'sinclair', '10 INPUT a$: BEEP .5,9'), { prepare });
  await answer(page, 'go');
  await ended(page);
  const samples = (await page.evaluate(() => window.heard)).filter((sample) => Math.abs(sample) > 0.02);
  const cycles = samples.filter((sample, at) => sample > 0 && samples[at - 1] < 0).length;
  assert.ok(Math.abs(cycles - 220) < 5, `half a second of 440 Hz had ${cycles} cycles`);
});

const counter = `10 ON ERROR GOTO 50:OPEN "I",1,"COUNT":INPUT#1,N:CLOSE
20 OPEN "O",1,"COUNT":PRINT#1,N+1:CLOSE:PRINT "RUN";N+1:END
50 RESUME 20`;

test('each game has its own saved files', async (t) => {
  const page = await open(t, listing(t, 'mbasic', counter));
  await ended(page);
  await page.reload();
  await shown(page, 'RUN 2');
  await page.goto(pathToFileURL(listing(t, 'mbasic', counter)).href);
  await shown(page, 'RUN 1');
});

const stores = {
  "this browser's storage is full": () => {
    for (let size = 1 << 23; size > 0; size >>= 1) {
      try {
        localStorage.setItem(size, 'x'.repeat(size));
      } catch {
        // A smaller one may fit.
      }
    }
  },
  'this browser refuses to store anything': () => {
    Object.defineProperty(window, 'localStorage', {
      get() {
        throw new DOMException('Access is denied', 'SecurityError');
      },
    });
  },
};
for (const [message, prepare] of Object.entries(stores)) {
  test(`the page says that ${message}, and still has the file`, async (t) => {
    const page = await open(t, listing(t, 'mbasic', counter), { prepare });
    await page.getByRole('alert').getByText(`${message}, so COUNT will be lost`).waitFor();
    await button(page, 'Play again').click();
    await shown(page, 'RUN 2');
    await button(page, 'About').click();
    const [download] = await Promise.all([
      page.waitForEvent('download'),
      page.getByRole('link', { name: 'COUNT' }).click(),
    ]);
    assert.equal(download.suggestedFilename(), 'COUNT');
  });
}

test('an endless loop that prints can be broken, and leaves a bounded scrollback', async (t) => {
  const page = await open(t, listing(t, 'mbasic', '10 N=N+1:PRINT N:GOTO 10'));
  await page.waitForFunction(() => parseInt(document.querySelector('.machine-log').textContent) > 5000);
  await page.keyboard.press('Control+c');
  await shown(page, 'Break in 10');
  assert.ok((await logText(page)).split('\n').length < 2010);
});

test('machine code that loops with interrupts off can be broken', async (t) => {
  const program = '10 POKE 40000,243: POKE 40001,24: POKE 40002,254: PRINT "In": RANDOMIZE USR 40000';
  const page = await open(t, listing(t, 'sinclair', program));
  await shown(page, 'In');
  await page.keyboard.press('Control+c');
  await ended(page);
});

test('control codes move along a line or colour it', async (t) => {
  const program = `10 E$=CHR$(27):PRINT "ABC";CHR$(13);"X";CHR$(8);"Y"
20 PRINT "1";CHR$(9);"2";E$;"[31mRED";E$;"[0m";E$;"]0;TITLE";CHR$(7);CHR$(1);"."`;
  const page = await open(t, listing(t, 'mbasic', program));
  await shown(page, 'RED.');
  assert.equal(await logText(page), 'YBC\n1       2RED.');
  assert.equal(
    await page.getByText('RED', { exact: true }).evaluate(({ style }) => style.color),
    'rgb(215, 80, 80)',
  );
});

test("a listing and a file's name stay text", async (t) => {
  const name = '<!--<script><img src=x onerror=alert(1)>';
  const text = '</script><b>bold</b>';
  const page = await open(
    t,
    write(t, [`${name}.bas`], { [`${name}.bas`]: `10 PRINT "${text}"\n20 RETURN\n` }),
  );
  await shown(page, text);
  await shown(page, `${name}.bas:2`);
  assert.equal(await page.title(), name);
  assert.equal(await page.locator('img, b').count(), 0);
});
