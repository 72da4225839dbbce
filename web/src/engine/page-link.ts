// The worker's end of a running machine: it batches what goes to the page, and holds what has come from it.
import type { Page } from 'typein-interpreter';

import type { NamedFile } from './api';
import { isTyping, type Input, type MachineEvent, type Report } from './protocol';

/** With two, the next report is on its way while the page paints the last. */
const mostReportsUntaken = 2;
const samplesPerMillisecond = 44.1;
/** In milliseconds. A machine that is faster than the original makes more sound than there is time for. */
const mostSoundAhead = 300;
/** Sound is not kept for a page that has stalled. */
const mostEventsWaiting = 100;
const savingDelay = 100;

export class PageLink implements Page {
  private events: MachineEvent[] = [];
  private inputs: Input[] = [];
  private keysTaken = 0;
  private reportsUntaken = 0;
  private owesReport = false;
  private soundEnd = 0;
  private saving?: ReturnType<typeof setTimeout>;
  private wake?: () => void;
  /** A message comes round at once, where a timer would take 4 ms. */
  private readonly turn = new MessageChannel();

  constructor(private readonly readSavedFiles: () => NamedFile[]) {
    this.turn.port1.onmessage = () => this.wake?.();
  }

  receive(message: Input | { kind: 'taken' }): void {
    if (message.kind === 'taken') this.reportsUntaken--;
    else this.inputs.push(message);
    // The page is waiting to hear that the worker is alive.
    this.owesReport ||= message.kind === 'interrupt';
    this.wake?.();
  }

  /** Sends all that is left, however far behind the page is. */
  finish(last: MachineEvent): void {
    this.save();
    this.events.push(last);
    this.report();
  }

  tell(event: string, value?: unknown): void {
    this.events.push({ event, value } as MachineEvent);
  }

  play(samples: Float32Array<ArrayBuffer>): void {
    const now = performance.now();
    if (this.soundEnd > now + mostSoundAhead || this.events.length > mostEventsWaiting) return;
    this.soundEnd = Math.max(this.soundEnd, now) + samples.length / samplesPerMillisecond;
    this.events.push({ event: 'sound', value: samples });
  }

  noteFolderChange(): void {
    this.saving ??= setTimeout(() => {
      this.save();
      this.wake?.();
    }, savingDelay);
  }

  isBehind(): boolean {
    return this.reportsUntaken >= mostReportsUntaken;
  }

  async wait(milliseconds: number): Promise<void> {
    if (this.owesReport || (this.events.length > 0 && !this.isBehind())) this.report();
    let timer;
    await new Promise<void>((resolve) => {
      this.wake = resolve;
      if (milliseconds > 0 && this.inputs.length === 0) timer = setTimeout(resolve, milliseconds);
      else this.turn.port2.postMessage(null);
    });
    clearTimeout(timer);
  }

  takeInputs(): Input[] {
    const inputs = this.inputs.splice(0);
    this.keysTaken += inputs.filter(isTyping).length;
    return inputs;
  }

  private save(): void {
    if (this.saving === undefined) return;
    clearTimeout(this.saving);
    this.saving = undefined;
    this.events = this.events.filter(({ event }) => event !== 'savedFiles');
    this.events.push({ event: 'savedFiles', value: this.readSavedFiles() });
  }

  private report(): void {
    postMessage({ events: this.events.splice(0), keysTaken: this.keysTaken } satisfies Report);
    this.reportsUntaken++;
    this.owesReport = false;
  }
}
