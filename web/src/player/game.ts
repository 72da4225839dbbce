// What `typein convert` has put in the page, as interpreter/tools/page/page.cpp writes it.
import { fromBase64 } from '../common/base64';
import type { Setup } from '../engine/api';

interface WrittenGame extends Omit<Setup, 'files'> {
  title: string;
  files: { name: string; base64: string }[];
}

const textOf = (id: string) => document.getElementById(id)?.textContent.trim() ?? '';

export function readGame(): { title: string; setup: Setup } {
  const { title, files, ...setup } = JSON.parse(textOf('game')) as WrittenGame;
  return {
    title,
    setup: { ...setup, files: files.map(({ name, base64 }) => ({ name, bytes: fromBase64(base64) })) },
  };
}

export function readInterpreter(): Promise<ArrayBuffer> {
  const packed = new Blob([fromBase64(textOf('interpreter'))]);
  return new Response(packed.stream().pipeThrough(new DecompressionStream('gzip'))).arrayBuffer();
}
