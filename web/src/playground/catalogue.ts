// The shipped programs, and the site's other files.
import type { NamedFile } from '../engine/api';
import { newProject, type Project } from './project';

export interface Entry {
  name: string;
  description: string;
  /** Under examples/. */
  path: string;
}

export interface Example extends Entry {
  /** The paths of those that it loads. */
  files: string[];
}

export interface Catalogue {
  examples: Example[];
  errata: Entry[];
}

export async function fetchFile(path: string): Promise<Response> {
  const response = await fetch(path).catch(() => undefined);
  if (!response) throw new Error(`cannot fetch ${path}: the server does not answer`);
  if (!response.ok) throw new Error(`cannot fetch ${path}: the server's status is ${response.status}`);
  return response;
}

export async function fetchCatalogue(): Promise<Catalogue> {
  return (await (await fetchFile('examples/catalogue.json')).json()) as Catalogue;
}

export async function fetchShipped(path: string): Promise<NamedFile> {
  const response = await fetchFile(`examples/${path}`);
  return { name: path.replace(/.*\//, ''), bytes: new Uint8Array(await response.arrayBuffer()) };
}

export async function fetchExample({ examples }: Catalogue, name: string): Promise<Project> {
  const example = examples.find((entry) => entry.name === name);
  if (!example) throw new Error(`there is no example called ${name}`);
  const [program, ...files] = await Promise.all([
    fetchShipped(example.path),
    ...example.files.map(fetchShipped),
  ]);
  return {
    ...newProject(program.name, new TextDecoder().decode(program.bytes)),
    files: files.map((file) => ({ ...file, role: 'data', address: '' })),
  };
}
