// A program with all that goes with it, and what that comes to as a machine's setup.
import { toBase64 } from '../common/base64';
import type { NamedFile, Setup } from '../engine/api';
import { editsBetween } from './edits';

export const roles = { errata: 'Errata', code: 'Machine code', data: 'Data' } as const;
export type Role = keyof typeof roles;

export interface AddedFile extends NamedFile {
  role: Role;
  /** Where plain bytes go. Empty for code that knows its own place. */
  address: string;
}

/** A tape, a snapshot or a saved program, which may hold more than its listing shows. */
export interface Original extends NamedFile {
  programNumber: number;
  dialect: string;
  listing: string;
}

export interface Project {
  name: string;
  /** Names the folder of the files that it saves, which a change of name must not lose. */
  folder: string;
  text: string;
  /** Empty to choose by the text. */
  dialect: string;
  files: AddedFile[];
  original?: Original;
  /** The numbered lines that were entered at the machine's prompt, in that order. They do not run. */
  typed: string[];
}

/** As the command's limit on a file. */
export const mostBytes = 16 << 20;

/** Ends each line with LF. An LF CR stays, since it is a break inside a line, unless every line ends so. */
export function withPlainEnds(text: string): string {
  if (!/\n(?!\r)/.test(text)) return text.replace(/\r\n|\n\r|\r/g, '\n');
  return text.replace(/(\n\r\r\n|\n\r(?!\n(?!\r)))|\r\n?/g, (_, inner?: string) => inner ?? '\n');
}

export function newProject(name = 'untitled.bas', text = ''): Project {
  return { name, folder: name, text: withPlainEnds(text), dialect: '', files: [], typed: [] };
}

export function stemOf(name: string): string {
  return name.replace(/\.[^.]*$/, '');
}

/** A name that is no path, and that fits on a line of a transcript. */
export function plainName(name: string): string {
  return name.trim().replace(/^\.|[\p{Cc}/\\]/gu, '_') || 'untitled.bas';
}

export function textFile(name: string, text: string): NamedFile {
  return { name, bytes: new TextEncoder().encode(text) };
}

export function needsAddress({ name }: NamedFile): boolean {
  return /\.bin$/i.test(name);
}

/** Tells of what the person has here, and no link or download holds. */
export function omissionsOf({ files, typed }: Project, saved: NamedFile[]): string[] {
  const isAdded = ({ name, bytes }: NamedFile) =>
    files.some((file) => file.name === name && toBase64(file.bytes) === toBase64(bytes));
  const names = saved.filter((file) => !isAdded(file)).map(({ name }) => name);
  const omissions = [];
  if (names.length > 0)
    omissions.push(
      `What the program saved is left out: ${names.join(', ')}. If it needs a file, press Add beside that.`,
    );
  if (typed.length > 0)
    omissions.push('The lines that were typed at the prompt are left out, until you merge them.');
  return omissions;
}

/** The program, and then any overlay. An original runs whole, with the editor's changes laid over it. */
function ownFiles({ name, text, original }: Project): NamedFile[] {
  if (!original) return [textFile(name, text)];
  const edits = editsBetween(original.listing, text);
  const program = { name: original.name, bytes: original.bytes };
  return edits.trim() ? [program, textFile(`${stemOf(name)}-edits.bas`, edits)] : [program];
}

export function setupOf(project: Project): Setup {
  const own = ownFiles(project);
  const [program, ...edits] = own.map(({ name }) => name);
  const added = (role: Role) => project.files.filter((file) => file.role === role);
  return {
    files: [...project.files.map(({ name, bytes }) => ({ name, bytes })), ...own],
    program,
    programNumber: project.original?.programNumber,
    overlays: [...edits, ...added('errata').map(({ name }) => name)],
    code: added('code').map(({ name, address }) => (address ? `${name}@${address}` : name)),
    dialect: project.dialect || undefined,
  };
}
