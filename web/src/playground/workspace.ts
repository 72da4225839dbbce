// The project that is open, and the rules that keep it from being lost.
import { create } from '../common/dom';
import { storeFailure } from '../common/store';
import { ask } from './dialogs';
import { discard, hasWork, keepForLater, keepForTab, newKey, type Draft } from './drafts';
import { merged } from './edits';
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
      if (this.#warning && hasWork(this.#draft)) event.preventDefault();
    });
    // Another tab has changed or discarded the same draft, so this version needs an entry of its own.
    addEventListener('storage', ({ key }) => {
      if (key === this.key && hasWork(this.#draft)) this.#keep();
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

  /** These are kept, but are no change to the listing or its files. */
  set(changes: Partial<Pick<Project, 'dialect' | 'typed'>>): void {
    this.change(changes, this.#draft.unsaved);
  }

  /** Asks first if that would replace unsaved work, and says whether it was opened. */
  async open(draft: Draft): Promise<boolean> {
    if (!(await this.#release(draft.project))) return false;
    clearTimeout(this.#timer);
    this.#draft = draft;
    this.#keep();
    this.dispatchEvent(new Event('open'));
    this.dispatchEvent(new Event('change'));
    return true;
  }

  async #release(successor: Project): Promise<boolean> {
    const { name, text, files, typed } = this.project;
    const leavesTyped = typed.length > 0 && successor.text !== merged('', typed);
    if (leavesTyped || (this.#draft.unsaved && (text.trim() || files.length > 0))) {
      this.#keep();
      const keep = 'Keep as a draft';
      const detail = `${name} has changes that you have not downloaded. What should become of them?`;
      const actions = this.#warning ? ['Discard'] : [keep, 'Discard'];
      const answer = await ask(`Open ${successor.name}?`, [create('p', {}, detail)], actions);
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
    } else if (hasWork(this.#draft)) {
      this.#warning ??= warn(storeFailure(failures[0], 'your listing and its files'));
    }
  }
}
