// The WebAssembly build as a command, for the conformance cases and the benchmarks. Standard input is a script of
// keystrokes. The program sees no file but its own, and those that it saves are dropped.
//
//   typein [--dialect NAME] [--encoding NAME] [--screenshot FILE] [FILE]
import { readFileSync, readSync, writeFileSync, writeSync } from 'node:fs';
import { basename, extname, join } from 'node:path';
import { parseArgs } from 'node:util';

import type { Streams } from 'typein-interpreter';

import { fillFolder, instantiate, programFolder } from '../engine/instance';
import { failureStatus } from '../engine/protocol';

/** Gives 0 once the other end has gone. A stream that was inherited may be one that does not block. */
function transfer(move: () => number): number {
  for (;;) {
    try {
      return move();
    } catch (error) {
      const { code } = error as NodeJS.ErrnoException;
      if (code === 'EPIPE') return 0;
      if (code !== 'EAGAIN') throw error;
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 1);
    }
  }
}

function writeAll(descriptor: number, bytes: Uint8Array): boolean {
  for (let written = 0; written < bytes.length;) {
    const count = transfer(() => writeSync(descriptor, bytes, written));
    if (count === 0) return false;
    written += count;
  }
  return true;
}

const streams: Streams = {
  read() {
    const bytes = new Uint8Array(0x4000);
    const count = transfer(() => readSync(0, bytes));
    return bytes.subarray(0, count);
  },
  write: (bytes) => writeAll(1, bytes),
  note: (message) => writeAll(2, Buffer.from(`${message}\n`)),
};

async function main(): Promise<number> {
  const { values, positionals } = parseArgs({
    options: { dialect: { type: 'string' }, encoding: { type: 'string' }, screenshot: { type: 'string' } },
    allowPositionals: true,
  });
  if (positionals.length > 1) throw new Error('give only one FILE');
  const { screenshot = '', ...setup } = values;
  const files = positionals.map((path) => ({ name: basename(path), bytes: readFileSync(path) }));

  // Emscripten's code takes itself to be in a worker.
  Object.assign(globalThis, { self: { location: { href: '' } } });
  const interpreter = await instantiate(
    new WebAssembly.Module(readFileSync(join(__dirname, 'interpreter.wasm'))),
  );
  fillFolder(interpreter, programFolder, files);
  const result = interpreter.runScript({ ...setup, program: files[0]?.name }, extname(screenshot), streams);
  if ('error' in result) {
    streams.note(result.error);
    return failureStatus;
  }
  if (result.value.screenshot) writeFileSync(screenshot, result.value.screenshot);
  return result.value.status;
}

// Left to itself, Node would first finish optimising the WebAssembly.
main().then(
  (status) => process.exit(status),
  (error: unknown) => {
    streams.note(`typein: ${error instanceof Error ? error.message : String(error)}`);
    process.exit(failureStatus);
  },
);
