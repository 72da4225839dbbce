// The scrolling lines, as real text.
import { create } from '../common/dom';
import type { Frame } from '../engine/api';
import { blockBackground, blocksOf } from './blocks';
import { frameOfLines, framedPicture } from './picture';
import { readable } from './screen';
import { applyStyle, plain } from './styles';
import { type Cell, Teletype } from './teletype';

const mostLines = 2000;
/** Each takes megabytes. */
const mostPictures = 8;
/** As many as a report and a prompt take. */
const linesThatEndARun = 4;

function styledRun(cells: Cell[]): Node | string {
  const text = cells.map(({ glyph }) => glyph).join('');
  const blocks = blocksOf(text);
  const style = cells[0]?.style ?? plain;
  if (!blocks && style === plain) return text;
  const span = create('span', blocks && { className: 'machine-block' }, text);
  if (blocks) span.style.background = blockBackground(blocks);
  applyStyle(span, style);
  return span;
}

function nodesOf(line: Cell[]): (Node | string)[] {
  const runs: Cell[][] = [];
  line.forEach((cell, index) => {
    const before = line[index - 1];
    if (before?.style === cell.style && !blocksOf(before.glyph) && !blocksOf(cell.glyph))
      runs.at(-1)?.push(cell);
    else runs.push([cell]);
  });
  return runs.map(styledRun);
}

export class Log {
  readonly #lines = create('div');
  readonly #unended = create('span');
  readonly element = create('div', { className: 'machine-log', role: 'log', ariaLabel: 'Output' });
  /** A program can print faster than a page can be laid out, so lines wait here for the next repaint. */
  #waiting: (Cell[] | HTMLElement)[] = [];
  #teletype = this.#newTeletype();
  #lastPicture: Frame | undefined;
  #linesSincePicture = 0;
  #isDue = false;

  /** `typing` follows the last character. */
  constructor(typing: HTMLElement) {
    this.element.append(create('div', {}, this.#lines, create('div', {}, this.#unended, typing)));
  }

  /** The line that is being printed, which may be a prompt. */
  get unendedText(): string {
    return this.#teletype.line.map(({ glyph }) => glyph).join('');
  }

  write(text: string): void {
    this.#teletype.write(text);
    this.#schedule();
  }

  /** It goes above the line that is being printed, which may be a prompt. */
  addNote(message: string): void {
    this.#add(create('div', { className: 'machine-note' }, message));
  }

  addPicture(frame: Frame): void {
    if (this.#teletype.line.length > 0) this.#teletype.endLine();
    const text = create('div', { className: 'machine-unseen' }, frame.rows.map(readable).join('\n').trim());
    this.#add(create('figure', {}, framedPicture(frame), text));
    this.#lastPicture = frame;
    this.#linesSincePicture = 0;
  }

  clear(): void {
    this.#waiting = [];
    this.#teletype = this.#newTeletype();
    this.#lastPicture = undefined;
    this.#lines.replaceChildren();
    this.#unended.replaceChildren();
  }

  /** The box is laid out from the bottom, so it stays there as lines come, unless the reader has scrolled back. */
  scrollToEnd(): void {
    this.element.scrollTop = 0;
  }

  /** The picture that a run has just ended on, or else the last lines. */
  asFrame(): Frame {
    if (this.#lastPicture && this.#linesSincePicture <= linesThatEndARun) return this.#lastPicture;
    this.#flush();
    const lines = [...this.#lines.querySelectorAll(':scope > div'), this.#unended];
    return frameOfLines(lines.map(({ textContent }) => textContent));
  }

  #newTeletype(): Teletype {
    return new Teletype((line) => {
      this.#linesSincePicture++;
      this.#add(line);
    });
  }

  #add(line: Cell[] | HTMLElement): void {
    if (this.#waiting.push(line) > 2 * mostLines) this.#waiting.splice(0, mostLines);
    this.#schedule();
  }

  #schedule(): void {
    if (this.#isDue) return;
    this.#isDue = true;
    requestAnimationFrame(() => {
      this.#isDue = false;
      this.#flush();
    });
  }

  #flush(): void {
    const fresh = this.#waiting.splice(0).slice(-mostLines);
    this.#lines.append(
      ...fresh.map((line) => (Array.isArray(line) ? create('div', {}, ...nodesOf(line)) : line)),
    );
    const oldLines = [...this.#lines.children].slice(0, -mostLines);
    const oldPictures = [...this.#lines.querySelectorAll('canvas')].slice(0, -mostPictures);
    for (const old of [...oldLines, ...oldPictures]) old.remove();
    this.#unended.replaceChildren(...nodesOf(this.#teletype.line));
  }
}
