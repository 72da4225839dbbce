// A line that is being typed. The browser edits it in an unseen field, and this shows it where it belongs.
import { create } from '../common/dom';
import type { LineRequest, Machine } from '../engine/api';

const mostRemembered = 500;

export class LineEditor {
  /** The line and its cursor, for the end of the scrolling text. A screen reader has the field instead. */
  readonly element = create('span', { className: 'machine-typing', ariaHidden: 'true' });
  readonly #answers: string[] = [];
  readonly #commands: string[] = [];
  #line: { machine: Machine; history: string[]; drafts: string[]; place: number } | undefined;

  /** `commanded` hears each line that is entered, unless it is for a program's INPUT. */
  constructor(
    private readonly field: HTMLInputElement,
    private readonly commanded: (lines: string[]) => void,
  ) {
    for (const type of ['input', 'keyup', 'selectionchange'])
      field.addEventListener(type, () => this.#show());
  }

  get isOpen(): boolean {
    return this.#line !== undefined;
  }

  open(machine: Machine, { text, isAnswer }: LineRequest): void {
    const history = isAnswer ? this.#answers : this.#commands;
    this.#line = { machine, history, drafts: [...history, text], place: history.length };
    this.field.value = text;
    this.#show();
  }

  close(): void {
    if (!this.#line) return;
    this.#line = undefined;
    this.field.value = '';
    this.element.replaceChildren();
  }

  /** Says whether the key was one of its own. */
  takeKey(key: string): boolean {
    if (key === 'Enter') this.enter();
    else if (key === 'ArrowUp') this.#recall(-1);
    else if (key === 'ArrowDown') this.#recall(1);
    else return false;
    return true;
  }

  insert(text: string): void {
    const { selectionStart, selectionEnd } = this.field;
    this.field.setRangeText(text, selectionStart ?? 0, selectionEnd ?? 0, 'end');
    this.#show();
  }

  /** Enters the line, and then types any text that was pasted after it. */
  enter(rest = ''): void {
    if (!this.#line) return;
    const { machine, history } = this.#line;
    const text = this.field.value;
    if (text.trim() !== '' && text !== history.at(-1) && history.push(text) > mostRemembered) history.shift();
    this.close();
    if (history === this.#commands) this.commanded([text, ...rest.split('\n').slice(0, -1)]);
    machine.enter(text);
    if (rest) machine.type(rest);
  }

  #recall(step: number): void {
    const line = this.#line;
    const recalled = line?.drafts[line.place + step];
    if (!line || recalled === undefined) return;
    line.drafts[line.place] = this.field.value;
    line.place += step;
    this.field.value = recalled;
    this.#show();
  }

  #show(): void {
    if (!this.#line) return;
    const { value, selectionStart, selectionEnd } = this.field;
    const start = selectionStart ?? value.length;
    const [under = ' '] = value.slice(start);
    const marked = value.slice(start, selectionEnd ?? start) || under;
    const cursor = create('span', { className: 'machine-cursor' }, marked);
    this.element.replaceChildren(value.slice(0, start), cursor, value.slice(start + marked.length));
    this.#line.machine.edit(value, start);
  }
}
