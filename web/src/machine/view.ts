// The machine as a person sees and works it, for the playground and for a written page.
import './machine.css';

import { create, hasSelection } from '../common/dom';
import type {
  Ending,
  Engine,
  Machine,
  MachineListener,
  NamedFile,
  RunOptions,
  Setup,
  Speed,
} from '../engine/api';
import { Keyboard } from './keyboard';
import { Keypad } from './keypad';
import { Log } from './log';
import { framedPicture, toPng } from './picture';
import { Screen } from './screen';
import { Speaker } from './speaker';

/** 'input' is a program's wait for a line, and 'prompt' is BASIC's own. */
export type MachineState = 'off' | 'running' | 'input' | 'prompt';

export interface ViewListener {
  stateChanged?(state: MachineState): void;
  /** Numbered lines have been entered at the prompt. */
  linesEntered?(lines: string[]): void;
  /** The whole of the folder that the program writes in. */
  savedFiles?(files: NamedFile[]): void;
}

export interface MachineView {
  readonly state: MachineState;
  /** Switches off any earlier run, and clears the view. It settles when this run has ended. */
  run(engine: Engine, setup: Setup, options: RunOptions): Promise<Ending>;
  /** Gives nothing if it is off already. */
  switchOff(): Promise<Ending | undefined>;
  /** Wipes what an earlier run has left. */
  clear(): void;
  interrupt(): void;
  resume(): void;
  setSpeed(speed: Speed): void;
  setMuted(muted: boolean): void;
  focus(): void;
  /** Shows typein's own words, apart from the machine's. */
  note(message: string): void;
  /** A PNG of the screen, or of the last lines of text. */
  screenshot(): Promise<Blob>;
}

/** In characters. */
const longestPrintout = 200_000;

class View implements MachineView {
  readonly #stage = create('div', { className: 'machine-stage', tabIndex: -1 });
  readonly #keyboard = new Keyboard(this.#stage, (lines) => this.#commanded(lines));
  readonly #keypad = new Keypad(this.#keyboard);
  readonly #log = new Log(this.#keyboard.editor.element);
  readonly #screen = new Screen();
  readonly #speaker = new Speaker();
  /** The latest note, while the screen hides the lines that it is among. */
  readonly #status = create('div', { className: 'machine-status machine-note', role: 'status' });
  readonly #paper = create('pre');
  readonly #printer = create(
    'details',
    { className: 'machine-printer' },
    create('summary', {}, 'Printer'),
    this.#paper,
  );
  readonly element = create(
    'div',
    { className: 'machine' },
    create('div', { className: 'machine-output' }, this.#stage, this.#status, this.#printer),
    this.#keypad.element,
  );
  #state: MachineState = 'off';
  /** Runs start in turn, however quickly they are asked for. */
  #starting: Promise<unknown> = Promise.resolve();

  constructor(private readonly listener: ViewListener) {
    this.#stage.append(this.#log.element, this.#screen.element, this.#keyboard.field);
    this.#stage.addEventListener('click', () => {
      if (!hasSelection()) this.focus();
    });
    for (const type of ['keydown', 'input'])
      this.#keyboard.field.addEventListener(type, () => this.#log.scrollToEnd());
    this.#status.addEventListener('click', () => this.#status.replaceChildren());
    this.element.dataset.state = this.#state;
    this.clear();
  }

  get state(): MachineState {
    return this.#state;
  }

  run(engine: Engine, setup: Setup, options: RunOptions): Promise<Ending> {
    return new Promise((resolve, reject) => {
      const start = async () => {
        await this.switchOff();
        this.clear();
        this.#keyboard.machine = engine.switchOn(setup, options, this.#listenerFor(resolve));
        this.#setState('running');
      };
      this.#starting = this.#starting.then(start).catch(reject);
    });
  }

  async switchOff(): Promise<Ending | undefined> {
    this.#speaker.silence();
    return this.#machine?.switchOff();
  }

  clear(): void {
    this.#screen.clear();
    this.#leaveScreen();
    this.#log.clear();
    this.#paper.replaceChildren();
    this.#printer.hidden = true;
  }

  interrupt(): void {
    this.#speaker.silence();
    this.#machine?.interrupt();
  }

  resume(): void {
    this.#machine?.resume();
  }

  setSpeed(speed: Speed): void {
    this.#machine?.setSpeed(speed);
  }

  setMuted(muted: boolean): void {
    this.#speaker.setMuted(muted);
  }

  focus(): void {
    this.#keyboard.focus();
  }

  note(message: string): void {
    this.#log.addNote(message);
    if (this.#screen.frame) this.#status.textContent = message;
  }

  screenshot(): Promise<Blob> {
    return toPng(framedPicture(this.#screen.frame ?? this.#log.asFrame()));
  }

  get #machine(): Machine | undefined {
    return this.#keyboard.machine;
  }

  #listenerFor(ended: (ending: Ending) => void): MachineListener {
    const { editor } = this.#keyboard;
    return {
      text: (text) => {
        this.#log.write(text);
        if (text.includes('\x07')) this.#speaker.ring();
      },
      note: (message) => this.note(message),
      frame: (frame) => {
        if (!this.#screen.frame) this.#keypad.offer();
        this.#screen.show(frame);
        this.element.dataset.shows = 'screen';
      },
      leftScreen: () => this.#leaveScreen(),
      wantsLine: (request) => {
        this.#keyboard.releaseAll();
        if (this.#machine) editor.open(this.#machine, request);
        this.#setState(request.isAnswer ? 'input' : 'prompt');
      },
      tookLine: () => {
        editor.close();
        this.#setState('running');
      },
      sound: (samples) => this.#speaker.play(samples),
      printed: (text) => {
        this.#paper.textContent = (this.#paper.textContent + text).slice(-longestPrintout);
        this.#printer.hidden = false;
      },
      savedFiles: (files) => this.listener.savedFiles?.(files),
      confirm: (question) => Promise.resolve(confirm(question)),
      ended: (ending) => {
        this.#keyboard.releaseAll();
        this.#keyboard.machine = undefined;
        editor.close();
        this.#setState('off');
        ended(ending);
      },
    };
  }

  #commanded([first = '', ...rest]: string[]): void {
    // AUTO and EDIT print the line's number as their prompt.
    const number = /^ *(\d+)[ *]*$/.exec(this.#log.unendedText)?.[1];
    const lines = [number && first.trim() ? `${number} ${first}` : first, ...rest];
    const numbered = lines.filter((line) => /^ *\d/.test(line));
    if (numbered.length > 0) this.listener.linesEntered?.(numbered);
  }

  #leaveScreen(): void {
    if (this.#screen.frame) this.#log.addPicture(this.#screen.frame);
    this.#screen.clear();
    this.#status.replaceChildren();
    this.element.dataset.shows = 'lines';
  }

  #setState(state: MachineState): void {
    if (state === this.#state) return;
    this.element.dataset.state = this.#state = state;
    this.listener.stateChanged?.(state);
  }
}

/** Fills the element, which must be given a height. */
export function mountMachine(element: HTMLElement, listener: ViewListener = {}): MachineView {
  const view = new View(listener);
  element.replaceChildren(view.element);
  return view;
}
