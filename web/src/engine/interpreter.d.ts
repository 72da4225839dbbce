// What Emscripten makes of interpreter/web/.
declare module 'typein-interpreter' {
  type Setup = Omit<import('./api').Setup, 'files'>;

  /** An error is the message that the command line would print. */
  export type Attempt<Value> = { value: Value } | { error: string };

  /** The worker, as a running machine sees it. */
  export interface Page {
    /** Queues a call of the MachineListener. */
    tell(event: string, value?: unknown): void;
    play(samples: Float32Array<ArrayBuffer>): void;
    noteFolderChange(): void;
    /** Whether the page has yet to deal with what it was sent. */
    isBehind(): boolean;
    /** Sends what is queued, and gives the event loop a turn. It ends early when the page sends anything. */
    wait(milliseconds: number): Promise<void>;
    takeInputs(): import('./protocol').Input[];
  }

  export interface Streams {
    /** Empty at the end. */
    read(): Uint8Array;
    /** Gives false if nobody is reading any more. */
    write(bytes: Uint8Array): boolean;
    note(message: string): void;
  }

  export interface FileSystem {
    mkdir(path: string): void;
    chdir(path: string): void;
    readdir(path: string): string[];
    readFile(path: string): Uint8Array;
    writeFile(path: string, bytes: Uint8Array): void;
    unlink(path: string): void;
  }

  export interface Interpreter extends Record<
    import('./protocol').ToolName,
    (request: object) => Attempt<unknown>
  > {
    FS: FileSystem;
    /** Gives a promise if it has had to wait. */
    play(
      setup: Setup,
      options: { stay: boolean; record: boolean; uptime: number },
      page: Page,
    ): Attempt<import('./api').Ending> | Promise<Attempt<import('./api').Ending>>;
    /** `picture` is the extension of the screenshot that is wanted, or empty. */
    runScript(
      setup: Setup,
      picture: string,
      streams: Streams,
    ): Attempt<{ status: number; screenshot?: Uint8Array }>;
  }

  export default function create(options: {
    instantiateWasm(imports: WebAssembly.Imports, receive: (instance: WebAssembly.Instance) => void): object;
    /** Gives undefined for an encoding that is not known. */
    decodeText(bytes: Uint8Array, encoding: string): { text: string; isWhole: boolean } | undefined;
  }): Promise<Interpreter>;
}

/** The bundled text of worker.ts. */
declare const WORKER_SOURCE: string;
