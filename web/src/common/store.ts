// Keeps the files that a program saves. localStorage also serves a page that is opened from disk, and has written
// by the time that it returns, so a reload cannot come between.
import type { NamedFile } from '../engine/api';
import { fromBase64, toBase64 } from './base64';

/** Says why the browser would not keep something, such as 'the saved files'. */
export function storeFailure(error: unknown, what: string): string {
  const isFull = error instanceof DOMException && error.name === 'QuotaExceededError';
  const reason = isFull ? "this browser's storage is full" : 'this browser refuses to store anything';
  return `${reason}, so ${what} will be lost when the page closes`;
}

/** One game's folder. Each file has its own entry, so that two tabs do not undo each other's work. */
export class FileStore {
  readonly #prefix: string;
  readonly #warn: (message: string) => void;
  /** The folder as the program last saw it, in base64. */
  #folder = new Map<string, string>();
  /** The names whose changes the browser did not take. */
  readonly #unkept = new Set<string>();

  /** `game` tells this folder from others. `warn` is told when the store is full or refused. */
  constructor(game: string, warn: (message: string) => void) {
    this.#prefix = `typein files ${JSON.stringify(game)} `;
    this.#warn = warn;
  }

  /** What could not be kept is still there until the page closes. */
  load(): NamedFile[] {
    const folder = new Map([
      ...this.#stored(),
      ...[...this.#folder].filter(([name]) => this.#unkept.has(name)),
    ]);
    this.#folder = folder;
    return [...folder].map(([name, text]) => ({ name, bytes: fromBase64(text) }));
  }

  /** Takes the whole folder, and says whether all of it was kept. */
  save(files: NamedFile[]): boolean {
    const before = this.#folder;
    this.#folder = new Map(files.map(({ name, bytes }) => [name, toBase64(bytes)]));
    const failures: unknown[] = [];
    // Old names go first, since a deletion may make room.
    for (const name of new Set([...before.keys(), ...this.#folder.keys()])) {
      const text = this.#folder.get(name);
      if (text === before.get(name) && !this.#unkept.has(name)) continue;
      this.#unkept.delete(name);
      try {
        if (text === undefined) localStorage.removeItem(this.#prefix + name);
        else localStorage.setItem(this.#prefix + name, text);
      } catch (error) {
        if (text !== undefined) this.#unkept.add(name);
        failures.push(error);
      }
    }
    if (this.#unkept.size > 0) this.#warn(storeFailure(failures[0], [...this.#unkept].join(', ')));
    return this.#unkept.size === 0;
  }

  #stored(): [string, string][] {
    try {
      return Object.keys(localStorage)
        .filter((key) => key.startsWith(this.#prefix))
        .sort()
        .map((key) => [key.slice(this.#prefix.length), localStorage.getItem(key) ?? '']);
    } catch {
      // A refusal matters only to a program that saves, and is told of then.
      return [];
    }
  }
}
