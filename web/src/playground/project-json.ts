// A project as JSON, for a link and for the browser's store. Links outlive releases, so only add to this format.
import { fromBase64, toBase64 } from '../common/base64';
import type { NamedFile } from '../engine/api';
import {
  newProject,
  plainName,
  roles,
  type AddedFile,
  type Original,
  type Project,
  type Role,
} from './project';

export function toJson(project: Project): string {
  return JSON.stringify(project, (_, value: unknown) =>
    value instanceof Uint8Array ? toBase64(value) : value,
  );
}

type Fields = Record<string, unknown>;

function string(value: unknown): string {
  if (typeof value !== 'string') throw new TypeError('expected a string');
  return value;
}

function namedFile({ name, bytes }: Fields): NamedFile {
  return { name: plainName(string(name)), bytes: fromBase64(string(bytes)) };
}

function addedFile(fields: Fields): AddedFile {
  if (!Object.hasOwn(roles, string(fields.role))) throw new TypeError('expected a role');
  return { ...namedFile(fields), role: fields.role as Role, address: string(fields.address) };
}

function original(fields: Fields): Original {
  const programNumber = Number(fields.programNumber);
  if (!Number.isInteger(programNumber) || programNumber < 1) throw new TypeError('expected a number');
  return {
    ...namedFile(fields),
    programNumber,
    dialect: string(fields.dialect),
    listing: string(fields.listing),
  };
}

/** Anyone may have written the text. Throws unless it has a project's shape. */
export function fromJson(json: string): Project {
  const fields = JSON.parse(json) as Fields;
  return {
    ...newProject(plainName(string(fields.name)), string(fields.text)),
    folder: string(fields.folder),
    dialect: string(fields.dialect),
    files: (fields.files as Fields[]).map(addedFile),
    typed: ((fields.typed ?? []) as unknown[]).map(string),
    original: fields.original ? original(fields.original as Fields) : undefined,
  };
}
