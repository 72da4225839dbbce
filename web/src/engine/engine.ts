// The Engine of api.ts, on the page's side.
import type { Engine } from './api';
import type { Request } from './protocol';
import { RemoteMachine } from './remote-machine';
import { connectTools } from './remote-tools';

export async function createEngine(wasm: BufferSource): Promise<Engine> {
  const module = await WebAssembly.compile(wasm);
  // A page that is opened from disk cannot load a worker from a file.
  const source = URL.createObjectURL(new Blob([WORKER_SOURCE], { type: 'text/javascript' }));
  const startWorker = () => new Worker(source);
  return {
    tools: connectTools(module, startWorker),
    switchOn(setup, options, listener) {
      const worker = startWorker();
      worker.postMessage({ kind: 'run', module, setup, options } satisfies Request);
      return new RemoteMachine(worker, listener);
    },
  };
}
