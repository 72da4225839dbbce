// The project that is open, and the rules that keep it from being lost.
import { create } from '../common/dom';
import { storeFailure } from '../common/store';
import { ask } from './dialogs';
import { discard, keepForLater, keepForTab, newKey, type Draft } from './drafts';
import { warn } from './notices';
import { newProject, type Project } from './project';

const keepDelay = 300;

export function draftOf(project: Project, unsaved = false): Draft {
  return { key: newKey(), time: Date.now(), unsaved, project };
}

/** Fires 'open' when another project takes the place of this one, and 'change' after that or any change. */
export class Workspace extends EventTarget {
  #draft = draftOf(newProject());
  #timer?: number;
  /** It is shown for as long as the store fails. */
  #warning?: HTMLElement;

  constructor() {
    super();
    const flush = () => {
      if (this.#timer !== undefined) this.#keep();
    };
    document.addEventListener('visibilitychange', flush);
    addEventListener('pagehide', flush);
    addEventListener('beforeunload', (event) => {
      flush();
      if (this.#warning && this.#draft.unsaved) event.preventDefault();
    });
    // Another tab has changed or discarded the same draft, so this version needs an entry of its own.
    addEventListener('storage', ({ key }) => {
      if (key === this.key && this.#draft.unsaved) this.#keep();
    });
  }

  get project(): Project {
    return this.#draft.project;
  }

  get key(): string {
    return this.#draft.key;
  }

  change(changes: Partial<Project>, unsaved = true): void {
    this.#draft = { ...this.#draft, unsaved, project: { ...this.project, ...changes } };
    this.#timer ??= window.setTimeout(() => this.#keep(), keepDelay);
    this.dispatchEvent(new Event('change'));
  }

  /** A choice of dialect is kept, but is no work to be asked about. */
  setDialect(dialect: string): void {
    this.change({ dialect }, this.#draft.unsaved);
  }

  /** Asks first if that would replace unsaved work, and says whether it was opened. */
  async open(draft: Draft): Promise<boolean> {
    if (!(await this.#release(draft.project.name))) return false;
    clearTimeout(this.#timer);
    this.#draft = draft;
    this.#keep();
    this.dispatchEvent(new Event('open'));
    this.dispatchEvent(new Event('change'));
    return true;
  }

  async #release(successor: string): Promise<boolean> {
    const { name, text, files } = this.project;
    if (this.#draft.unsaved && (text.trim() || files.length > 0)) {
      this.#keep();
      const keep = 'Keep as a draft';
      const detail = `${name} has changes that you have not downloaded. What should become of them?`;
      const actions = this.#warning ? ['Discard'] : [keep, 'Discard'];
      const answer = await ask(`Open ${successor}?`, [create('p', {}, detail)], actions);
      if (answer !== 'Discard') return answer === keep;
    }
    discard(this.#draft);
    return true;
  }

  #keep(): void {
    clearTimeout(this.#timer);
    this.#timer = undefined;
    const failures: unknown[] = [];
    // One store may have room when the other has none.
    for (const keep of [keepForLater, keepForTab]) {
      try {
        this.#draft = keep(this.#draft);
      } catch (error) {
        failures.push(error);
      }
    }
    if (failures.length === 0) {
      this.#warning?.remove();
      this.#warning = undefined;
    } else if (this.#draft.unsaved) {
      this.#warning ??= warn(storeFailure(failures[0], 'your listing and its files'));
    }
  }
}
