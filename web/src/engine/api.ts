// What a page asks of the interpreter. All of it runs in workers, so no program can freeze the page.

export interface NamedFile {
  name: string;
  bytes: Uint8Array;
}

/** What to put in a machine, as the command line's options would. Each name is that of one of `files`. */
export interface Setup {
  /** They lie beside the program, so its LOAD and OPEN can read them. */
  files: NamedFile[];
  /** Without one, the machine starts at its prompt. */
  program?: string;
  programNumber?: number;
  overlays?: string[];
  /** Each a name, or NAME@ADDRESS. */
  code?: string[];
  dialect?: string;
  encoding?: string;
}

/** 'auto' is the original's pace wherever a person would notice, and a number is a multiple of that pace. */
export type Speed = 'auto' | 'max' | number;

export interface RunOptions {
  /** The folder that the program writes in, as an earlier run left it. */
  saved: NamedFile[];
  speed: Speed;
  /** Whether the prompt follows the program. */
  stay: boolean;
  record?: boolean;
}

export interface Pixels {
  width: number;
  height: number;
  /** The height of a pixel, as a multiple of its width. */
  tallness: number;
  rgba: Uint8ClampedArray<ArrayBuffer>;
}

/** Colours are 0xRRGGBB. */
export interface Frame {
  columns: number;
  /** A string for each row, with one code point for each cell. U+FFFD stands for pixels that make no character. */
  rows: string[];
  /** One for each cell, row by row. */
  inks: Uint32Array;
  papers: Uint32Array;
  border: number;
  /** The exact picture of the area that the cells cover, where the machine has one. */
  pixels?: Pixels;
}

export interface LineRequest {
  /** What the line starts as. */
  text: string;
  /** It is for a program's INPUT, and is no command. */
  isAnswer: boolean;
}

export interface Ending {
  /** As the command's exit status. */
  status: number;
  transcript?: string;
}

/** A machine scrolls lines of text until it uses its screen, which then stays until its next prompt. */
export interface MachineListener {
  /** The program has loaded, in that dialect, or the prompt has switched to it. */
  started?(dialect: string): void;
  /** It may have CR, BS, TAB, BEL and a terminal's codes for colours and the cursor. None comes while the screen is in use. */
  text(text: string): void;
  /** typein's own words. */
  note(message: string): void;
  frame(frame: Frame): void;
  /** The last frame stays among the lines of text. */
  leftScreen(): void;
  /** Until Machine.enter() or a break, the page edits the line, and sends no keys. The machine echoes it. */
  wantsLine(request: LineRequest): void;
  /** The line is no longer wanted. */
  tookLine(): void;
  /** One channel at 44,100 samples a second, from -1 to 1, as fast as it is to be heard. */
  sound(samples: Float32Array<ArrayBuffer>): void;
  printed(text: string): void;
  /** The whole of the folder that the program writes in, soon after each change. */
  savedFiles(files: NamedFile[]): void;
  /** typein's own question, to be answered yes or no. */
  confirm(question: string): Promise<boolean>;
  ended(ending: Ending): void;
}

/** A key is known by the bytes that a terminal sends for it, with '\n' for Enter, or is one of these. */
export const modifierKeys = {
  shift: '\uE000',
  rightShift: '\uE001',
  control: '\uE002',
  alt: '\uE003',
} as const;

export interface Machine {
  /** Types the key too, unless it is a modifier. Auto-repeat calls this again. */
  press(key: string): void;
  release(key: string): void;
  /** Text that comes without its keys, from a paste or an on-screen keyboard. */
  type(text: string): void;
  /** The line that is being edited, so that frames can show it. The cursor counts UTF-16 units. */
  edit(text: string, cursor: number): void;
  enter(line: string): void;
  /** As Ctrl-C. */
  interrupt(): void;
  /** At the prompt, gives the dialect's own CONT. */
  resume(): void;
  setSpeed(speed: Speed): void;
  /** Closes the files and ends the run, by force if need be. The listener then hears `ended`. */
  switchOff(): Promise<Ending>;
}

export interface DialectInfo {
  name: string;
  title: string;
  keywords: string[];
  /** Of its machine's own kind of saved program, such as '.tap'. */
  extension: string;
}

/** Offsets in a text count UTF-16 units. */
export interface Span {
  from: number;
  to: number;
}

export interface Finding extends Span {
  message: string;
  isError: boolean;
}

export interface Review {
  /** Empty if the text leaves it in doubt. */
  dialect: string;
  findings: Finding[];
}

export interface Identity {
  /** Empty if the file holds no program. */
  dialect: string;
  /** As `typein identify` gives it, such as 'text', 'tap' or 'machine code'. */
  format: string;
  reason: string;
}

export interface Result<Value> {
  value: Value;
  notes: string[];
}

/** Its message is the one that the command line would print. */
export class EngineError extends Error {}

/** A failure rejects with an EngineError. */
export interface Tools {
  dialects(): Promise<DialectInfo[]>;
  check(name: string, text: string, dialect?: string): Promise<Review>;
  /** A keyword's help, or the line that a number leads to. */
  explain(
    name: string,
    text: string,
    offset: number,
    dialect?: string,
  ): Promise<(Span & { text: string }) | null>;
  /** A text file, in that encoding, or else in UTF-8 or as its byte-order mark says. */
  decode(file: NamedFile, encoding?: string): Promise<string>;
  identify(setup: Setup): Promise<Result<Identity>>;
  /** As `typein list`, but with no folding. */
  list(setup: Setup): Promise<Result<string>>;
  /** As `typein convert`, of the setup's program and code. For an .html, `player` is the page to fill in. */
  convert(
    setup: Setup,
    output: string,
    options?: { tokenised?: boolean; player?: string },
  ): Promise<Result<Uint8Array<ArrayBuffer>>>;
}

export interface Engine {
  tools: Tools;
  switchOn(setup: Setup, options: RunOptions, listener: MachineListener): Machine;
}
