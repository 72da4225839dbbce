// The Engine of src/engine/api.ts, in a page that is opened from disk and has no view.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { after, test } from 'node:test';
import { pathToFileURL } from 'node:url';
import { gzipSync } from 'node:zlib';

import { buildSync } from 'esbuild';

import { built, launch, newPage, root, scratch, typein } from './harness.js';

function bundle(name, options) {
  return buildSync({
    entryPoints: [join(root, 'web/src/engine', name)],
    bundle: true,
    alias: { 'typein-interpreter': join(built, 'engine/interpreter.js') },
    write: false,
    ...options,
  }).outputFiles[0].text;
}

/** Runs in the page, and gives the tests their globals. */
async function prepare() {
  const wasm = await document.querySelector('input').files[0].arrayBuffer();
  window.engine = await library.createEngine(wasm);
  window.file = (name, text) => ({ name, bytes: new TextEncoder().encode(text) });
  window.start = (dialect, program, options = {}, others = []) => {
    const files = program ? [file('game.bas', program), ...others] : others;
    const setup = { dialect, files, program: program && 'game.bas' };
    const heard = { text: '', notes: [], samples: [], pictures: 0 };
    let wake;
    const events = {
      started: (name) => (heard.dialect = name),
      text: (text) => (heard.text += text),
      note: (message) => heard.notes.push(message),
      frame: (frame) => (heard.frame = frame),
      leftScreen: () => heard.pictures++,
      wantsLine: (request) => (heard.line = request),
      tookLine: () => (heard.line = undefined),
      sound: (samples) => heard.samples.push(...samples),
      printed: (text) => (heard.printed = (heard.printed ?? '') + text),
      savedFiles: (saved) => (heard.saved = saved),
      confirm: async (question) => Boolean((heard.question = question)),
      ended: (ending) => (heard.ending = ending),
    };
    const listener = new Proxy(events, { get: (_, name) => (value) => (wake?.(), events[name](value)) });
    const machine = engine.switchOn(setup, { saved: [], speed: 'auto', stay: false, ...options }, listener);
    const until = async (condition) => {
      while (!condition()) {
        if (heard.ending) throw new Error(`the run has ended: ${heard.text.slice(-200)} ${heard.notes}`);
        await new Promise((resolve) => (wake = resolve));
      }
    };
    const enter = async (line) => {
      await until(() => heard.line);
      heard.line = undefined;
      machine.enter(line);
    };
    return { machine, heard, until, enter, ended: () => until(() => heard.ending).then(() => heard) };
  };
}

const browser = await launch();
const folder = scratch(
  { after },
  {
    'engine.js': bundle('engine.ts', {
      globalName: 'library',
      define: { WORKER_SOURCE: JSON.stringify(bundle('worker.ts')) },
    }),
    'index.html': '<meta charset="utf-8"><input type="file"><script src="engine.js"></script>',
  },
);
const page = await newPage({ after }, browser);
after(() => browser.close());
await page.goto(pathToFileURL(join(folder, 'index.html')).href);
await page.setInputFiles('input', join(built, 'engine/interpreter.wasm'));
await page.evaluate(prepare);
const dialects = await page.evaluate(() => engine.tools.dialects());

for (const { name, extension } of dialects) {
  test(`${name}: a run with INPUT, a break and CONT is recorded, and the command replays it`, async (t) => {
    const program = '10 INPUT A\n20 PRINT A*2\n30 GOTO 30\n';
    const { text, ending } = await page.evaluate(
      async ([name, program]) => {
        const { machine, heard, until, enter } = start(name, program, { stay: true, record: true });
        await enter('21');
        await until(() => heard.text.includes('42'));
        machine.interrupt();
        await until(() => heard.line);
        heard.line = undefined;
        const before = heard.text.length;
        machine.resume();
        await until(() => heard.text.includes('CONT', before));
        await machine.switchOff();
        return heard;
      },
      [name, program],
    );
    assert.match(text, /21\s+42/);
    assert.match(ending.transcript, /^program: game\.bas$/m);
    const replay = typein(scratch(t, { 'game.bas': program, 'game.transcript': ending.transcript }), [
      'test',
      'game.transcript',
    ]);
    assert.equal(replay.status, 0, replay.stdout + replay.stderr);
  });

  test(`${name}: its own kind of file lists as the text that it was made of`, async () => {
    const listed = await page.evaluate(
      async ([dialect, program]) => {
        const setup = { dialect, program: 'game.bas', files: [file('game.bas', '10 PRINT "HELLO"\n')] };
        const { value: bytes } = await engine.tools.convert(setup, program, { tokenised: true });
        return (await engine.tools.list({ dialect, program, files: [{ name: program, bytes }] })).value;
      },
      [name, `game${extension}`],
    );
    // A first row may name the dialect.
    assert.equal(listed.replace(/^#!.*/, '').trim(), '10 PRINT "HELLO"');
  });
}

test('a flood of text and a loop in machine code can both be broken', async () => {
  const statuses = await page.evaluate(async () => {
    const programs = [
      '10 PRINT "GO":GOTO 10',
      '10 A=-16384:POKE A,243:POKE A+1,24:POKE A+2,254:PRINT "GO":CALL A',
    ];
    const results = [];
    for (const program of programs) {
      const { machine, heard, until, ended } = start('mbasic', program, { speed: 'max' });
      await until(() => heard.text.includes('GO'));
      machine.interrupt();
      await ended();
      results.push([heard.ending.status, heard.notes.some((note) => note.includes('did not answer'))]);
    }
    return results;
  });
  assert.deepEqual(statuses, [
    [130, false],
    [130, false],
  ]);
});

test('keys that are typed ahead reach the prompt in order', async () => {
  const [text, line] = await page.evaluate(async () => {
    const { machine, heard, until } = start('mbasic');
    machine.type('10 PRINT 6*7\r\nRUN\nLISX');
    for (const key of ['\x1b[A', '\x7f', 'T']) (machine.press(key), machine.release(key));
    await until(() => heard.text.includes('42') && heard.line);
    const { line } = heard;
    await machine.switchOff();
    return [heard.text, line];
  });
  assert.match(text, /^typein [\d.]+, MBASIC[^]*RUN\s+42\s+Ok\n$/);
  assert.deepEqual(line, { text: 'LIST', isAnswer: false });
});

test('a key stays down until it is released, and the screen has pixels', async () => {
  const frame = await page.evaluate(async () => {
    const program = '10 BORDER 2: PRINT AT 0,0;"[";INKEY$;"] ": GO TO 10';
    const { machine, heard, until } = start('sinclair', program);
    const shows = (text) => until(() => heard.frame?.rows[0].startsWith(text));
    await shows('[]');
    machine.press('q');
    await shows('[q]');
    machine.release('q');
    await shows('[]');
    await machine.switchOff();
    const { columns, rows, inks, border, pixels } = heard.frame;
    return [columns, rows.length, inks.length, border & 0xffff, pixels.width, pixels.rgba.length];
  });
  assert.deepEqual(frame, [32, 24, 768, 0, 256, 256 * 192 * 4]);
});

test('a run that fails on its screen leaves one picture', async () => {
  const { pictures, ending } = await page.evaluate(() =>
    start('sinclair', '10 CIRCLE 99,99,40: PRINT 1/0').ended(),
  );
  assert.deepEqual([pictures, ending.status], [1, 1]);
});

test('BEEP has its pitch', async () => {
  const cycles = await page.evaluate(async () => {
    const { samples } = await start('sinclair', '10 BEEP .1,9: PAUSE 5').ended();
    return samples.filter((sample, index) => sample > 0.1 && samples[index - 1] <= 0.1).length;
  });
  assert.ok(Math.abs(cycles - 44) <= 1, `${cycles} cycles`);
});

test('a file that is open at the switch is saved, and the next run reads it whatever its case', async () => {
  const { text, printed } = await page.evaluate(async () => {
    const first = start('mbasic', '10 OPEN "O",1,"SCORE":PRINT #1,42:INPUT A');
    await first.until(() => first.heard.line);
    await first.machine.switchOff();
    const program = '10 OPEN "I",1,"score":OPEN "I",2,"MAP":INPUT #1,A:INPUT #2,B:PRINT A+B:LPRINT "PAPER"';
    return start('mbasic', program, { saved: first.heard.saved }, [file('map', '8\n')]).ended();
  });
  assert.equal(text.trim(), '50');
  assert.equal(printed.trim(), 'PAPER');
});

test('a run may add only 64 MiB to its folder', async () => {
  const notes = await page.evaluate(async () => {
    const program = '10 I=I+1:OPEN "R",1,"F"+MID$(STR$(I),2):PUT 1,32767:CLOSE:GOTO 10';
    return (await start('mbasic', program).ended()).notes;
  });
  assert.equal(notes[0], 'typein: one run may add no more than 64 MiB to its folder');
});

test('a zip and a gzip file are opened, and a damaged one is refused', async (t) => {
  const program = `10 PRINT "${'HELLO '.repeat(9)}"\n`;
  const folder = scratch(t, { 'game.bas': program });
  execFileSync('python3', ['-m', 'zipfile', '-c', 'game.zip', 'game.bas'], { cwd: folder });
  const zip = readFileSync(join(folder, 'game.zip'));
  const files = [
    ['game.zip', zip],
    ['game.bas.gz', gzipSync(program)],
    ['short.zip', zip.subarray(0, -30)],
    ['wrong.zip', zip.with(45, zip[45] ^ 1)],
  ].map(([name, bytes]) => [name, [...bytes]]);
  const listed = await page.evaluate((files) => {
    const list = ([name, bytes]) =>
      engine.tools.list({ program: name, files: [{ name, bytes: Uint8Array.from(bytes) }] }).then(
        ({ value }) => value,
        ({ message }) => message,
      );
    return Promise.all(files.map(list));
  }, files);
  const refusal = (name) => `typein: ${name}: the archive cannot be read: it is cut short or damaged`;
  assert.deepEqual(listed, [program, program, refusal('short.zip'), refusal('wrong.zip')]);
});

test("a bad file gets the command's message", async (t) => {
  const bytes = [...Buffer.from('10 PRINT "caf\xe9"\n', 'latin1')];
  const [{ notes, ending }, texts] = await page.evaluate(async (bytes) => {
    const bad = { name: 'game.bas', bytes: Uint8Array.from(bytes) };
    const decoded = ['windows-1252', 'cp437', 'none'].map((name) =>
      engine.tools.decode(bad, name).catch((e) => e.message),
    );
    return [await start(undefined, ' ', {}, [bad]).ended(), await Promise.all(decoded)];
  }, bytes);
  const native = typein(scratch(t, { 'game.bas': Buffer.from(bytes) }), ['game.bas']);
  assert.deepEqual([notes, ending.status], [[native.stderr.trimEnd()], native.status]);
  assert.deepEqual(texts, ['10 PRINT "café"\n', '10 PRINT "cafΘ"\n', 'typein: no encoding is called none']);
});

test('places in a text count UTF-16 units', async () => {
  const text = '10 PRINT "😀é"\n20 GOTO 99\n';
  const [{ findings }, help] = await page.evaluate(
    (text) =>
      Promise.all([
        engine.tools.check('game.bas', text, 'mbasic'),
        engine.tools.explain('game.bas', text, text.indexOf('GOTO'), 'mbasic'),
      ]),
    text,
  );
  assert.deepEqual(
    [...findings, help].map(({ from, to }) => text.slice(from, to)),
    ['99', 'GOTO'],
  );
});

test('a recording that is switched off at INPUT replays', async (t) => {
  const program = '10 INPUT A$:PRINT A$:GOTO 10\n';
  const { transcript } = await page.evaluate(async (program) => {
    const { machine, heard, until, enter } = start('mbasic', program, { record: true });
    await enter('HELLO');
    await until(() => heard.line);
    return machine.switchOff();
  }, program);
  assert.match(transcript, /^> HELLO$/m);
  const replay = typein(scratch(t, { 'game.bas': program, 'game.transcript': transcript }), ['test', '.']);
  assert.equal(replay.status, 0, replay.stdout + replay.stderr);
});
