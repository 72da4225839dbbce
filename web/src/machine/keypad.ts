// Keys for a touch screen, which can be held down as a phone's own cannot.
import { create } from '../common/dom';
import type { Keyboard } from './keyboard';
import { namedKeys } from './keys';

const directions = ['Up', 'Down', 'Left', 'Right', 'Fire'] as const;
const arrows = [namedKeys.ArrowUp, namedKeys.ArrowDown, namedKeys.ArrowLeft, namedKeys.ArrowRight, ' '];
const arrowLabels = ['↑', '↓', '←', '→', 'Fire'];
/** Each has the keys in the order of `directions`. The space bar fires unless there is a fifth. */
const layouts = { Arrows: '', 'Q A O P': 'qaop', 'W S A D': 'wsad', '7 6 5 8 0': '76580', '8 2 4 6': '8246' };
const ownLayout = 'Other keys…';
/** In milliseconds, as a real keyboard's. */
const repeatDelay = 400;
const repeatInterval = 50;

export class Keypad {
  readonly element = create('div', {
    className: 'machine-keypad',
    role: 'group',
    ariaLabel: 'On-screen keys',
  });
  readonly #pad = create('div', { className: 'machine-pad', hidden: true });
  readonly #toggle = this.#button('Pad', () => {
    this.#isChosen = true;
    this.#showPad(this.#pad.hidden);
  });
  readonly #buttons = directions.map((name, index) => this.#key(name, () => this.#keys[index] ?? ''));
  #keys = arrows;
  /** The person has opened or closed the pad, so it stays that way. */
  #isChosen = false;

  constructor(private readonly keyboard: Keyboard) {
    this.#pad.append(...this.#buttons, this.#layoutChooser());
    const bar = create(
      'div',
      { className: 'machine-bar' },
      this.#button('Keyboard', () => {
        // A field that has the focus already would not bring the keyboard back.
        keyboard.field.blur();
        keyboard.focus();
        this.#showPad(false);
      }),
      this.#toggle,
      this.#button('Break', () => keyboard.machine?.interrupt()),
      this.#key('Enter', () => namedKeys.Enter),
    );
    this.element.append(this.#pad, bar);
    this.#setLayout('');
    this.#showPad(false);
  }

  /** A program that draws may well be an action game. */
  offer(): void {
    if (!this.#isChosen) this.#showPad(true);
  }

  #showPad(isShown: boolean): void {
    this.#pad.hidden = !isShown;
    this.#toggle.setAttribute('aria-pressed', String(isShown));
  }

  #setLayout(letters: string): void {
    const own = Array.from(letters);
    this.#keys = arrows.map((arrow, index) => own[index] ?? arrow);
    this.#buttons.forEach((button, index) => {
      button.textContent = own[index]?.toUpperCase() ?? arrowLabels[index] ?? '';
    });
  }

  #layoutChooser(): HTMLSelectElement {
    const options = Object.entries(layouts).map(([name, letters]) => new Option(name, letters));
    const chooser = create('select', { ariaLabel: 'Keys of the pad' }, ...options, new Option(ownLayout));
    chooser.addEventListener('change', () => {
      if (chooser.value === ownLayout) {
        const letters =
          prompt('Type the keys for up, down, left, right and fire')?.replace(/[\s,]/g, '') ?? '';
        if (letters !== '')
          chooser.add(new Option(Array.from(letters).join(' '), letters), chooser.length - 1);
        chooser.value = letters;
      }
      this.#setLayout(chooser.value);
    });
    return chooser;
  }

  #button(name: string, action: (event: MouseEvent) => void): HTMLButtonElement {
    const button = create('button', { type: 'button', ariaLabel: name }, name);
    // The focus stays where it is, and with it a phone's keyboard.
    button.addEventListener('mousedown', (event) => event.preventDefault());
    button.addEventListener('click', action);
    return button;
  }

  #key(name: string, key: () => string): HTMLButtonElement {
    const holder = `pad ${name}`;
    let timer: ReturnType<typeof setTimeout> | undefined;
    const press = (nextIn: number) => {
      this.keyboard.press(holder, key());
      timer = setTimeout(() => press(repeatInterval), nextIn);
    };
    const release = () => {
      clearTimeout(timer);
      this.keyboard.release(holder);
    };
    const button = this.#button(name, ({ detail }) => {
      // Only a click from a keyboard or a screen reader has had no pointer go down.
      if (detail !== 0) return;
      press(repeatDelay);
      release();
    });
    button.addEventListener('pointerdown', () => {
      release();
      press(repeatDelay);
    });
    for (const type of ['pointerup', 'pointercancel', 'pointerleave']) button.addEventListener(type, release);
    button.addEventListener('contextmenu', (event) => event.preventDefault());
    return button;
  }
}
