// The messages between a page and its workers. A worker runs one machine, or else serves the tools.
import type { Attempt } from 'typein-interpreter';

import type { Ending, Frame, LineRequest, NamedFile, RunOptions, Setup, Speed, Tools } from './api';

/** The status for a file that cannot be used, as on the command line. */
export const failureStatus = 2;

export type Input =
  | { kind: 'press' | 'release' | 'type' | 'enter'; text: string }
  /** The cursor counts bytes. */
  | { kind: 'edit'; text: string; cursor: number }
  | { kind: 'speed'; speed: Speed }
  | { kind: 'answer'; isYes: boolean }
  | { kind: 'interrupt' | 'resume' | 'switchOff' };

/** Whether it counts towards Report.keysTaken. */
export function isTyping({ kind }: Input): boolean {
  return kind === 'press' || kind === 'type';
}

export type ToolName = keyof Tools;

export type Request =
  | { kind: 'run'; module: WebAssembly.Module; setup: Setup; options: RunOptions }
  | { kind: 'tool'; module: WebAssembly.Module; tool: ToolName; files: NamedFile[]; request: object }
  /** The page has dealt with a report. */
  | { kind: 'taken' }
  | Input;

export type MachineEvent =
  | { event: 'started' | 'text' | 'note' | 'printed' | 'confirm'; value: string }
  | { event: 'frame'; value: Frame }
  | { event: 'wantsLine'; value: LineRequest }
  | { event: 'sound'; value: Float32Array<ArrayBuffer> }
  | { event: 'savedFiles'; value: NamedFile[] }
  | { event: 'ended'; value: Ending }
  | { event: 'leftScreen' | 'tookLine'; value?: undefined };

/** From a machine's worker. One with no events shows that it is alive. */
export interface Report {
  events: MachineEvent[];
  keysTaken: number;
}

/** From the tools' worker. After a crash it is of no more use. */
export type Reply = Attempt<unknown> & { hasCrashed?: boolean };
