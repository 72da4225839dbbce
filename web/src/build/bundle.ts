// Makes the pages and the Node command from the interpreter's WebAssembly.
//
//   bundle ENGINE_FOLDER OUTPUT_FOLDER [node] [player] [playground]
import { chmod, copyFile, cp, mkdir, readFile, writeFile } from 'node:fs/promises';
import { join, resolve } from 'node:path';
import { gzipSync } from 'node:zlib';

import { build, type BuildOptions } from 'esbuild';

import { writeExamples } from './examples';

const [engine = '', output = '', ...wanted] = process.argv.slice(2);
const wasm = join(engine, 'interpreter.wasm');
const site = join(output, 'playground');

/** Gives the text of each kind that a source and its imports come to. */
async function bundle(entry: string, options: BuildOptions = {}): Promise<{ script: string; style: string }> {
  const { outputFiles } = await build({
    entryPoints: [entry],
    bundle: true,
    minify: true,
    target: 'es2022',
    alias: { 'typein-interpreter': resolve(engine, 'interpreter.js') },
    outdir: 'unused',
    ...options,
    write: false,
  });
  const text = (extension: string) => outputFiles.find(({ path }) => path.endsWith(extension))?.text ?? '';
  return { script: text('.js'), style: text('.css') };
}

/** A page that is opened from disk cannot load a worker's file, so each has the worker's text in it. */
async function bundlePage(entry: string): ReturnType<typeof bundle> {
  const worker = await bundle('src/engine/worker.ts');
  return bundle(entry, { define: { WORKER_SOURCE: JSON.stringify(worker.script) } });
}

async function writeCommand(): Promise<void> {
  const { script } = await bundle('src/node/main.ts', { platform: 'node' });
  await writeFile(join(output, 'typein'), `#!/usr/bin/env node\n${script}`);
  await chmod(join(output, 'typein'), 0o755);
  await copyFile(wasm, join(output, 'interpreter.wasm'));
}

/** `typein convert` puts a game in it. */
async function writePlayer(): Promise<void> {
  const { script, style } = await bundlePage('src/player/main.ts');
  const parts: Record<string, string> = {
    script,
    style,
    interpreter: gzipSync(await readFile(wasm), { level: 9 }).toString('base64'),
  };
  const template = await readFile('src/player/player.html', 'utf8');
  const page = template.replace(/\{\{(\w+)\}\}/g, (whole, name: string) => parts[name] ?? whole);
  await writeFile(join(output, 'player.html'), page);
}

async function writePlayground(): Promise<void> {
  const { script, style } = await bundlePage('src/playground/main.ts');
  await cp('src/playground/static', site, { recursive: true });
  await writeFile(join(site, 'playground.js'), script);
  await writeFile(join(site, 'playground.css'), style);
  await copyFile(wasm, join(site, 'interpreter.wasm'));
  await copyFile(join(output, 'player.html'), join(site, 'player.html'));
  await writeExamples('../programs', site);
}

await mkdir(site, { recursive: true });
const parts = { node: writeCommand, player: writePlayer, playground: writePlayground };
for (const [name, write] of Object.entries(parts)) {
  if (wanted.length === 0 || wanted.includes(name)) await write();
}
