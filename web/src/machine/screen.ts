// The machine's own screen: a picture, under its text, which is unseen but can be selected and read aloud.
import { create } from '../common/dom';
import type { Frame } from '../engine/api';
import { aspectOf, paint, unitsAcross } from './picture';
import { cssColour } from './styles';

/** Of the room, what the picture may take. The rest is for the border. */
const pictureShare = 0.94;
/** How much smaller than it could be a picture may become, for the sake of pixels that are all alike. */
const leastFill = 0.8;

export class Screen {
  readonly #canvas = create('canvas', { ariaHidden: 'true' });
  readonly #text = create('div', { className: 'machine-screen-text', ariaLive: 'polite' });
  readonly #picture = create('div', { className: 'machine-picture' }, this.#canvas, this.#text);
  readonly element = create(
    'div',
    { className: 'machine-screen', role: 'region', ariaLabel: 'Screen' },
    this.#picture,
  );
  #frame: Frame | undefined;
  #isDue = false;

  constructor() {
    new ResizeObserver(() => this.#schedule()).observe(this.element);
  }

  get frame(): Frame | undefined {
    return this.#frame;
  }

  show(frame: Frame): void {
    this.#frame = frame;
    this.#schedule();
  }

  clear(): void {
    this.#frame = undefined;
    this.#text.replaceChildren();
  }

  #schedule(): void {
    if (this.#isDue) return;
    this.#isDue = true;
    requestAnimationFrame(() => {
      this.#isDue = false;
      if (this.#frame) this.#draw(this.#frame);
    });
  }

  #draw(frame: Frame): void {
    const { clientWidth, clientHeight } = this.element;
    const room = pictureShare * devicePixelRatio * Math.min(clientWidth, clientHeight * aspectOf(frame));
    const whole = room - (room % unitsAcross(frame));
    // Otherwise the browser shrinks the next whole multiple, which softens only the pixels' edges.
    const width = whole >= leastFill * room ? whole : room;
    paint(this.#canvas, frame, width);
    const { style } = this.#picture;
    style.setProperty('--width', `${width / devicePixelRatio}px`);
    style.setProperty('--height', `${width / devicePixelRatio / aspectOf(frame)}px`);
    style.setProperty('--columns', String(frame.columns));
    style.setProperty('--rows', String(frame.rows.length));
    style.setProperty('--border', cssColour(frame.border));
    this.#write(frame.rows);
  }

  /** Touches only the rows that have changed, so that a selection stays and a screen reader says no more. */
  #write(rows: string[]): void {
    if (this.#text.children.length !== rows.length)
      this.#text.replaceChildren(...rows.map(() => create('div')));
    rows.forEach((row, index) => {
      const element = this.#text.children[index];
      const text = readable(row);
      if (element && element.textContent !== text) element.textContent = text;
    });
  }
}

/** A row without the cells that make no character. */
export function readable(row: string): string {
  return row.replaceAll('\uFFFD', ' ').trimEnd();
}
