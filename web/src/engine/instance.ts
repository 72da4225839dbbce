// One instance of the interpreter, with its files. It needs neither a page nor a worker.
import create, { type Interpreter } from 'typein-interpreter';

import { EngineError, type NamedFile } from './api';

/** The working folder, so that messages and transcripts have plain names. */
export const programFolder = '/files';
/** As in interpreter/web/memory_folder.hpp. */
export const savedFolder = '/saved';

function decodeText(bytes: Uint8Array, encoding: string): { text: string; isWhole: boolean } | undefined {
  try {
    return { text: new TextDecoder(encoding, { fatal: true }).decode(bytes), isWhole: true };
  } catch (error) {
    if (error instanceof RangeError) return undefined;
    const text = new TextDecoder(encoding).decode(bytes);
    return { text: text.slice(0, text.indexOf('\uFFFD')), isWhole: false };
  }
}

export async function instantiate(module: WebAssembly.Module): Promise<Interpreter> {
  const interpreter = await new Promise<Interpreter>((resolve, reject) => {
    create({
      instantiateWasm(imports, receive) {
        WebAssembly.instantiate(module, imports).then(receive).catch(reject);
        return {};
      },
      decodeText,
    }).then(resolve, reject);
  });
  interpreter.FS.mkdir(savedFolder);
  interpreter.FS.mkdir(programFolder);
  interpreter.FS.chdir(programFolder);
  return interpreter;
}

function namesIn({ FS }: Interpreter, folder: string): string[] {
  return FS.readdir(folder).filter((name) => name !== '.' && name !== '..');
}

export function readFolder(interpreter: Interpreter, folder: string): NamedFile[] {
  return namesIn(interpreter, folder).map((name) => ({
    name,
    bytes: interpreter.FS.readFile(`${folder}/${name}`),
  }));
}

/** Leaves just those files in it. */
export function fillFolder(interpreter: Interpreter, folder: string, files: NamedFile[]): void {
  for (const name of namesIn(interpreter, folder)) interpreter.FS.unlink(`${folder}/${name}`);
  for (const { name, bytes } of files) {
    if (/^\.{0,2}$|[/\0]/.test(name))
      throw new EngineError(`typein: no file can be called ${JSON.stringify(name)}`);
    interpreter.FS.writeFile(`${folder}/${name}`, bytes);
  }
}

/** The message for whatever an instance has thrown. */
export function describeFailure(error: unknown): string {
  if (error instanceof EngineError) return error.message;
  return `typein: the interpreter has failed${error instanceof Error ? `: ${error.message}` : ''}`;
}
