// A worker's entry point.
import type { Interpreter } from 'typein-interpreter';

import type { Ending } from './api';
import { describeFailure, fillFolder, instantiate, programFolder, readFolder, savedFolder } from './instance';
import { PageLink } from './page-link';
import { failureStatus, type Reply, type Request } from './protocol';

let interpreter: Interpreter | undefined;
const link = new PageLink(() => (interpreter ? readFolder(interpreter, savedFolder) : []));

async function run({ module, setup, options }: Request & { kind: 'run' }): Promise<void> {
  let ending: Ending = { status: failureStatus };
  try {
    link.receive({ kind: 'speed', speed: options.speed });
    interpreter = await instantiate(module);
    fillFolder(interpreter, programFolder, setup.files);
    fillFolder(interpreter, savedFolder, options.saved);
    // A person wants a new game each time.
    const uptime = Math.floor(Math.random() * 0x10000);
    const result = await interpreter.play(
      setup,
      { stay: options.stay, record: options.record ?? false, uptime },
      link,
    );
    if ('error' in result) link.tell('note', result.error);
    else ending = result.value;
  } catch (error) {
    link.tell('note', describeFailure(error));
  }
  link.finish({ event: 'ended', value: ending });
}

async function useTool({ module, tool, files, request }: Request & { kind: 'tool' }): Promise<Reply> {
  try {
    interpreter ??= await instantiate(module);
    fillFolder(interpreter, programFolder, files);
    return interpreter[tool](request);
  } catch (error) {
    return { error: describeFailure(error), hasCrashed: true };
  }
}

onmessage = async ({ data }: MessageEvent<Request>) => {
  if (data.kind === 'run') await run(data);
  else if (data.kind === 'tool') postMessage(await useTool(data));
  else link.receive(data);
};
