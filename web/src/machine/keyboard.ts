// Takes keys, pastes and a phone's typing to the machine, or to the line that it is waiting for.
import { create, hasSelection } from '../common/dom';
import type { Machine } from '../engine/api';
import { isBreak, machineKey, namedKeys } from './keys';
import { LineEditor } from './line-editor';

export class Keyboard {
  /** It has the focus, since only a field brings up a phone's keyboard. */
  readonly field = create('input', {
    className: 'machine-field',
    ariaLabel: 'Type to the machine',
    autocapitalize: 'off',
    autocomplete: 'off',
    autocorrect: false,
    spellcheck: false,
    enterKeyHint: 'enter',
  });
  readonly editor: LineEditor;
  machine: Machine | undefined;
  /** By the real key or the button that holds each, since Shift may change what that types before it comes up. */
  readonly #held = new Map<string, string>();
  /** What the machine has had of a word that is still being composed. */
  #composed: string[] = [];

  /** Keys count anywhere in the `area`, as after some of its text has been selected. */
  constructor(area: HTMLElement, commanded: (lines: string[]) => void) {
    this.editor = new LineEditor(this.field, commanded);
    area.addEventListener('keydown', (event) => this.#keyDown(event));
    area.addEventListener('keyup', ({ code, key }) => {
      // macOS reports no other key as coming up while this one is down.
      if (key === 'Meta') this.releaseAll();
      else this.release(code);
    });
    // Also when the window loses the focus.
    this.field.addEventListener('blur', () => this.releaseAll());
    this.field.addEventListener('paste', (event) => this.#paste(event));
    this.field.addEventListener('input', (event) => this.#typeField((event as InputEvent).isComposing));
    this.field.addEventListener('compositionend', () => this.#typeField(false));
  }

  focus(): void {
    this.field.focus({ preventScroll: true });
  }

  press(holder: string, key: string): void {
    if (this.editor.isOpen) {
      const name = Object.entries(namedKeys).find(([, bytes]) => bytes === key)?.[0];
      if (name === undefined) this.editor.insert(key);
      else this.editor.takeKey(name);
      return;
    }
    if (this.#held.get(holder) !== key) this.release(holder);
    this.#held.set(holder, key);
    this.machine?.press(key);
  }

  release(holder: string): void {
    const key = this.#held.get(holder);
    this.#held.delete(holder);
    if (key !== undefined) this.machine?.release(key);
  }

  releaseAll(): void {
    for (const holder of this.#held.keys()) this.release(holder);
  }

  #keyDown(event: KeyboardEvent): void {
    if (!this.machine || event.isComposing) return;
    if (isBreak(event)) {
      if (hasSelection()) return;
      event.preventDefault();
      this.machine.interrupt();
      return;
    }
    const key = machineKey(event);
    if (key === undefined) return;
    if (event.target !== this.field) {
      // Other keys scroll the text, or extend the selection.
      if (event.ctrlKey || (event.key.length > 1 && event.key !== 'Enter')) return;
      this.focus();
    }
    if (this.editor.isOpen) {
      if (this.editor.takeKey(event.key)) event.preventDefault();
      return;
    }
    event.preventDefault();
    this.press(event.code, key);
  }

  #paste(event: ClipboardEvent): void {
    event.preventDefault();
    const text = (event.clipboardData?.getData('text/plain') ?? '').replace(/\r\n?/g, '\n');
    if (!this.editor.isOpen) return this.machine?.type(text);
    const [first = '', ...rest] = text.split('\n');
    this.editor.insert(first);
    if (rest.length > 0) this.editor.enter(rest.join('\n'));
  }

  /** A phone's keyboard names no keys, and may rewrite the word so far. The machine gets the difference. */
  #typeField(isComposing: boolean): void {
    if (this.editor.isOpen) {
      this.#composed = [];
      return;
    }
    const now = Array.from(this.field.value);
    const differing = this.#composed.findIndex((glyph, index) => glyph !== now[index]);
    const kept = differing < 0 ? this.#composed.length : differing;
    const typed = namedKeys.Backspace.repeat(this.#composed.length - kept) + now.slice(kept).join('');
    if (typed !== '') this.machine?.type(typed);
    this.#composed = isComposing ? now : [];
    if (!isComposing) this.field.value = '';
  }
}
