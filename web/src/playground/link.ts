// A project in a link's fragment, which a browser never sends to the server.
import { fromBase64, toBase64 } from '../common/base64';
import { mostBytes, type Project } from './project';
import { fromJson, toJson } from './project-json';

const limit = `${mostBytes >> 20} MiB`;
const mostFiles = 1000;
/** Chromium's limit on an address. */
const longestLink = 2 << 20;

export async function linkTo(project: Project): Promise<string> {
  const json = new Blob([toJson({ ...project, typed: [] })]);
  if (json.size > mostBytes) throw new Error(`a link can hold only ${limit}; download a page instead`);
  const packed = await new Response(
    json.stream().pipeThrough(new CompressionStream('deflate')),
  ).arrayBuffer();
  const text = toBase64(new Uint8Array(packed)).replaceAll('+', '-').replaceAll('/', '_').replaceAll('=', '');
  const link = new URL(`#program=${text}`, location.href).href;
  if (link.length > longestLink)
    throw new Error('the link would be too long for a browser; download a page instead');
  return link;
}

/** `text` is what follows `#program=`. */
export async function projectInLink(text: string): Promise<Project> {
  let size = 0;
  const limiter = new TransformStream<Uint8Array, Uint8Array>({
    transform(chunk, controller) {
      size += chunk.length;
      if (size > mostBytes) controller.error();
      else controller.enqueue(chunk);
    },
  });
  let project: Project;
  try {
    const packed = new Blob([fromBase64(text.replaceAll('-', '+').replaceAll('_', '/'))]);
    const json = packed.stream().pipeThrough(new DecompressionStream('deflate')).pipeThrough(limiter);
    project = fromJson(await new Response(json).text());
  } catch {
    throw new Error(
      size > mostBytes ? `the link unpacks to more than ${limit}` : 'the link is cut short or damaged',
    );
  }
  if (project.files.length > mostFiles) throw new Error(`the link holds more than ${mostFiles} files`);
  return { ...project, folder: project.name };
}
