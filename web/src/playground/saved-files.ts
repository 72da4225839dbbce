// The files that a program has saved: their store, and their list.
import { toBase64 } from '../common/base64';
import { create, download, find } from '../common/dom';
import { FileStore } from '../common/store';
import { counted } from '../common/words';
import type { NamedFile } from '../engine/api';
import { confirm } from './dialogs';
import { rowButton, warn } from './notices';

interface Actions {
  /** Puts a saved program in the editor. */
  open(file: NamedFile): unknown;
  /** Makes it one of the program's added files. */
  add(file: NamedFile): unknown;
}

export class SavedFiles {
  readonly #actions: Actions;
  readonly #stores = new Map<string, FileStore>();
  /** A running machine still has what was removed, and must not bring it back unless it writes it again. */
  readonly #removed = new Map<string, string>();
  #store?: FileStore;
  #files: NamedFile[] = [];

  constructor(actions: Actions) {
    this.#actions = actions;
  }

  get files(): NamedFile[] {
    return this.#files;
  }

  /** Turns to a program's folder, while the machine is off. */
  load(folder: string): NamedFile[] {
    this.#store = this.#stores.get(folder) ?? new FileStore(`playground/${folder}`, warn);
    this.#stores.set(folder, this.#store);
    this.#removed.clear();
    this.#show(this.#store.load());
    return this.#files;
  }

  save(files: NamedFile[]): void {
    for (const { name, bytes } of files) {
      if (this.#removed.has(name) && this.#removed.get(name) !== toBase64(bytes)) this.#removed.delete(name);
    }
    this.#show(files.filter(({ name }) => !this.#removed.has(name)));
    this.#store?.save(this.#files);
  }

  async #remove({ name, bytes }: NamedFile): Promise<void> {
    if (!(await confirm(`Remove ${name}?`, 'This file cannot be brought back.', 'Remove'))) return;
    this.#removed.set(name, toBase64(bytes));
    this.save(this.#files);
  }

  #show(files: NamedFile[]): void {
    this.#files = files;
    const row = (file: NamedFile) =>
      create(
        'li',
        {},
        create(
          'span',
          { className: 'name' },
          file.name,
          create('small', {}, ` ${counted(file.bytes.length, 'byte')}`),
        ),
        rowButton('Open', file.name, () => this.#actions.open(file)),
        rowButton('Add', file.name, () => this.#actions.add(file)),
        rowButton('Download', file.name, () => download(file.name, file.bytes)),
        rowButton('Remove', file.name, () => this.#remove(file)),
      );
    find('saved-files', HTMLElement).replaceChildren(...files.map(row));
    find('saved-count', HTMLElement).textContent = String(files.length);
    find('saved', HTMLElement).hidden = files.length === 0;
  }
}
