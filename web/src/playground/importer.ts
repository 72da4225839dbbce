// Works out what a file is, and makes a project or an added file of it. The messages are the interpreter's.
import { create } from '../common/dom';
import { messageOf } from '../common/words';
import type { Identity, NamedFile, Tools } from '../engine/api';
import { askText } from './dialogs';
import { inform } from './notices';
import { needsAddress, newProject, stemOf, textFile, type AddedFile, type Project } from './project';
import { declaredEncoding, isWebPage, textOfPage } from './web-page';

const commonEncodings = ['windows-1252', 'cp437', 'macintosh', 'iso-8859-2', 'koi8-r', 'shift_jis'];

function wantsEncoding(error: unknown): boolean {
  return messageOf(error).includes('--encoding');
}

export class Importer {
  readonly #tools: Tools;

  constructor(tools: Tools) {
    this.#tools = tools;
  }

  /** Gives an added file instead if it holds only machine code. */
  async open(source: NamedFile, programNumber = 1): Promise<Project | AddedFile> {
    const { file, identity } = await this.#examine(source, programNumber);
    const { dialect, format } = identity;
    if (!dialect && (await this.#hasCode(file, identity))) return this.#asCode(file);
    if (format === 'text') {
      const text = await this.#tools.decode(file);
      // Lines that fit no dialect can be mended in the editor.
      if (dialect || /^\d+ /m.test(text) || !text.trim()) return newProject(file.name, text);
    }
    // For a file with no program, this throws the reason.
    const { value, notes } = await this.#tools.list({ files: [file], program: file.name, programNumber });
    // What the listing leaves out is still there when the original runs.
    const choices = notes.filter((note) => note.includes('--program'));
    inform(...choices.map((note) => note.replace('--program N', 'Program, under Added files,')));
    const project = newProject(`${stemOf(file.name)}.bas`, value);
    return { ...project, original: { ...file, programNumber, dialect, listing: project.text } };
  }

  /** Takes numbered lines for errata, and whatever is neither those nor code for data. */
  async add(source: NamedFile): Promise<AddedFile> {
    const asData: AddedFile = { ...source, role: 'data', address: '' };
    try {
      const { file, identity } = await this.#examine(source);
      if (await this.#hasCode(file, identity)) return await this.#asCode(file);
      return identity.dialect && identity.format === 'text'
        ? { ...file, role: 'errata', address: '' }
        : asData;
    } catch (error) {
      // A program may read any bytes at all.
      inform(`${messageOf(error)}\n${source.name} is added as data, just as it is.`);
      return asData;
    }
  }

  /** A web page, or a text in another encoding, comes back as UTF-8 text. */
  async #examine(source: NamedFile, programNumber = 1): Promise<{ file: NamedFile; identity: Identity }> {
    const identified = async (file: NamedFile) => {
      const { value } = await this.#tools.identify({ files: [file], program: file.name, programNumber });
      return { file, identity: value };
    };
    if (isWebPage(source)) {
      const html = await this.#decode(source, declaredEncoding(source));
      return identified(textFile(`${stemOf(source.name)}.txt`, textOfPage(html)));
    }
    try {
      return await identified(source);
    } catch (error) {
      if (!wantsEncoding(error)) throw error;
      return identified(textFile(source.name, await this.#decode(source)));
    }
  }

  /** Asks for an encoding until one fits, or the person gives up. */
  async #decode(file: NamedFile, encoding?: string, isAnswer = false): Promise<string> {
    try {
      return await this.#tools.decode(file, encoding);
    } catch (error) {
      if (!isAnswer && !wantsEncoding(error)) throw error;
      const field = create('input', { placeholder: commonEncodings[0] });
      const list = create(
        'datalist',
        { id: 'encodings' },
        ...commonEncodings.map((name) => new Option(name)),
      );
      field.setAttribute('list', list.id);
      const answer = await askText('Encoding', messageOf(error), field, list);
      if (answer === undefined) throw error;
      return this.#decode(file, answer.trim(), true);
    }
  }

  async #hasCode(file: NamedFile, { format }: Identity): Promise<boolean> {
    if (format !== 'text') return format === 'machine code';
    // An article has code if some can be taken out of it.
    return this.#tools.convert({ files: [file], program: file.name }, `${file.name}.hex`).then(
      () => true,
      () => false,
    );
  }

  async #asCode(file: NamedFile): Promise<AddedFile> {
    if (!needsAddress(file)) return { ...file, role: 'code', address: '' };
    const detail = `Where in memory does ${file.name} go? Cancel to add it as data, for the program to load.`;
    const address = await askText('Address', detail, create('input', { placeholder: '32768' }));
    return { ...file, role: address ? 'code' : 'data', address: address?.trim() ?? '' };
  }
}
