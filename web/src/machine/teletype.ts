// Turns what a machine prints into lines of styled characters.
import { plain, restyled, type Style } from './styles';

export interface Cell {
  glyph: string;
  style: Style;
}

const tabWidth = 8;
/** A program may print for ever without ending a line. */
const longestLine = 2000;

/* eslint-disable no-control-regex -- These are about control characters. */
/** A control sequence, with its parameters and its last letter; any other escape; or one character. */
const token = /\x1b\[([0-?]*)[ -/]*([@-~])|\x1b[\]PX^_][^\x07\x1b\n]*\x07?|\x1b[ -/]*[0-~]|./gsu;
const unfinishedEscape = /\x1b(\[[0-?]{0,64})?$/;
/* eslint-enable no-control-regex */
/** Controls, and what would turn the text around it back to front. */
const unprintable = /[\p{Cc}\p{Bidi_Control}]/u;

export class Teletype {
  /** The one that has not been ended yet. */
  line: Cell[] = [];
  #column = 0;
  #style = plain;
  #heldBack = '';

  constructor(private readonly ended: (line: Cell[]) => void) {}

  write(more: string): void {
    const text = this.#heldBack + more;
    this.#heldBack = unfinishedEscape.exec(text)?.[0] ?? '';
    for (const [whole, parameters = '', command] of text
      .slice(0, text.length - this.#heldBack.length)
      .matchAll(token)) {
      if (command === 'm') this.#style = restyled(this.#style, parameters);
      else if (whole === '\n') this.endLine();
      else if (whole === '\r') this.#column = 0;
      else if (whole === '\b') this.#column = Math.max(0, this.#column - 1);
      else if (whole === '\t') this.#column += tabWidth - (this.#column % tabWidth);
      else if (!unprintable.test(whole)) this.#put(whole);
    }
  }

  endLine(): void {
    this.ended(this.line);
    this.line = [];
    this.#column = 0;
  }

  #put(glyph: string): void {
    if (this.#column >= longestLine) this.endLine();
    while (this.line.length < this.#column) this.line.push({ glyph: ' ', style: plain });
    this.line[this.#column++] = { glyph, style: this.#style };
  }
}
