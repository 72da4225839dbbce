// A program as its machine's own kind of file, with a note of whatever that lacks.
import type { NamedFile, Result, Setup, Tools } from '../engine/api';
import { needsAddress, setupOf, stemOf, type AddedFile, type Original, type Project } from './project';

const elsewhere = 'A page or a link holds every file.';

function alone(file: NamedFile): Setup {
  return { files: [file], program: file.name };
}

/** Nothing for a file that is only data. Of an article, the code alone, since its listing is another program. */
async function codeOf(tools: Tools, file: AddedFile): Promise<AddedFile | undefined> {
  if (file.role === 'errata') return undefined;
  if (needsAddress(file)) return file.role === 'code' ? file : undefined;
  const identity = await tools.identify(alone(file)).catch(() => undefined);
  const format = identity?.value.format;
  if (format === 'machine code') return { ...file, role: 'code' };
  if (file.role === 'data') return undefined;
  if (format !== 'text') return file;
  const name = `${stemOf(file.name)}.ihx`;
  return { ...file, name, bytes: (await tools.convert(alone(file), name)).value };
}

/** A tape or a snapshot is converted whole, but of a disk or an archive only one file is. */
async function isContainer(tools: Tools, original: Original): Promise<boolean> {
  const { value } = await tools.identify({ ...alone(original), programNumber: original.programNumber });
  return value.format.includes(' in ');
}

export async function asOwnFile(tools: Tools, project: Project, name: string): Promise<Result<Uint8Array>> {
  const { text, files, original } = project;
  const codes = await Promise.all(files.map((file) => codeOf(tools, file)));
  // A tape must have them in the order in which the program asks for them.
  const place = (file: NamedFile) => text.toLowerCase().indexOf(`"${stemOf(file.name).toLowerCase()}"`);
  const code = codes
    .filter((file) => file !== undefined)
    .sort((first, second) => place(first) - place(second));
  const errata = files.filter(({ role }) => role === 'errata');
  const convert = (added: AddedFile[]) =>
    tools.convert(setupOf({ ...project, files: added }), name, { tokenised: true });

  // Only some machines' files can hold code beside a program.
  const withCode = code.length > 0 ? await convert([...errata, ...code]).catch(() => undefined) : undefined;
  const { value, notes } = withCode ?? (await convert(errata));
  const lacking = files
    .filter(({ role }, index) => role !== 'errata' && !(withCode && codes[index]))
    .map((file) => file.name);
  if (original && (await isContainer(tools, original))) lacking.push(`any other file of ${original.name}`);
  if (lacking.length > 0) notes.push(`${name} does not hold ${lacking.join(', ')}. ${elsewhere}`);
  if (withCode && files.some(({ role }) => role === 'code'))
    notes.push(`The machine code follows the program in ${name}, so the program must LOAD it.`);
  return { value, notes };
}
