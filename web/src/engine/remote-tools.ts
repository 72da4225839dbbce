// The tools, in a worker of their own that starts when it is first needed.
import { EngineError, type NamedFile, type Review, type Setup, type Span, type Tools } from './api';
import { byteOffset, inUnits } from './offsets';
import type { Reply, Request, ToolName } from './protocol';

/** In milliseconds. */
const patience = 60_000;

export function connectTools(module: WebAssembly.Module, startWorker: () => Worker): Tools {
  let worker: Worker | undefined;
  /** Requests go one at a time, so that a crash costs only the one that caused it. */
  let queue: Promise<unknown> = Promise.resolve();

  async function ask(request: Request): Promise<unknown> {
    const asked = (worker ??= startWorker());
    let timer;
    const reply = await new Promise<Reply>((resolve) => {
      const giveUp = () => resolve({ error: 'typein: the interpreter does not answer', hasCrashed: true });
      asked.onmessage = ({ data }: MessageEvent<Reply>) => resolve(data);
      asked.onerror = asked.onmessageerror = giveUp;
      asked.postMessage(request);
      timer = setTimeout(giveUp, patience);
    });
    clearTimeout(timer);
    if (reply.hasCrashed) {
      asked.terminate();
      worker = undefined;
    }
    if ('error' in reply) throw new EngineError(reply.error);
    return reply.value;
  }

  function use<Value>(tool: ToolName, request: object, files: NamedFile[] = []): Promise<Value> {
    const value = queue.then(() => ask({ kind: 'tool', module, tool, files, request }));
    queue = value.catch(() => undefined);
    return value as Promise<Value>;
  }

  return {
    dialects: () => use('dialects', {}),
    async check(name, text, dialect) {
      const review = await use<Review>('check', { name, text, dialect });
      return { ...review, findings: inUnits(text, review.findings) };
    },
    async explain(name, text, offset, dialect) {
      const request = { name, text, dialect, offset: byteOffset(text, offset) };
      const explanation = await use<(Span & { text: string }) | null>('explain', request);
      return explanation && (inUnits(text, [explanation])[0] ?? null);
    },
    decode: (file, encoding) => use('decode', { name: file.name, encoding }, [file]),
    identify: ({ files, ...setup }) => use('identify', setup, files),
    list: ({ files, ...setup }) => use('list', setup, files),
    convert: (setup, output, options) =>
      use('convert', { ...setup, files: [], ...options, output, dataFiles: dataFilesOf(setup) }, setup.files),
  };
}

/** Those that only lie beside the program. */
function dataFilesOf({ files, program, overlays = [], code = [] }: Setup): string[] {
  const named = [program, ...overlays, ...code, ...code.map((name) => name.replace(/@[^@]*$/, ''))];
  return files.map(({ name }) => name).filter((name) => !named.includes(name));
}
