// The page's end of a machine that runs in a worker.
import type { Ending, Machine, MachineListener, Speed } from './api';
import { byteOffset } from './offsets';
import {
  failureStatus,
  isTyping,
  type Input,
  type MachineEvent,
  type Report,
  type Request,
} from './protocol';

/** For how long, in milliseconds, a worker may ignore a break or the switch. */
const patience = 5000;
const interruptedStatus = 130;

export class RemoteMachine implements Machine {
  private keysSent = 0;
  private isLineWanted = false;
  private isSwitchingOff = false;
  private hasEnded = false;
  private watchdog?: ReturnType<typeof setTimeout>;
  private readonly ending: Promise<Ending>;
  private resolveEnding?: (ending: Ending) => void;

  constructor(
    private readonly worker: Worker,
    private readonly listener: MachineListener,
  ) {
    this.ending = new Promise((resolve) => (this.resolveEnding = resolve));
    worker.onmessage = ({ data }: MessageEvent<Report>) => this.receive(data);
    worker.onerror = worker.onmessageerror = () => this.giveUp('the interpreter has failed', failureStatus);
  }

  press(text: string): void {
    this.send({ kind: 'press', text });
  }

  release(text: string): void {
    this.send({ kind: 'release', text });
  }

  type(text: string): void {
    this.send({ kind: 'type', text });
  }

  edit(text: string, cursor: number): void {
    this.send({ kind: 'edit', text, cursor: byteOffset(text, cursor) });
  }

  enter(text: string): void {
    this.send({ kind: 'enter', text });
  }

  interrupt(): void {
    this.send({ kind: 'interrupt' });
    this.expectAnswer();
  }

  resume(): void {
    this.send({ kind: 'resume' });
  }

  setSpeed(speed: Speed): void {
    this.send({ kind: 'speed', speed });
  }

  switchOff(): Promise<Ending> {
    this.isSwitchingOff = true;
    this.send({ kind: 'switchOff' });
    this.expectAnswer();
    return this.ending;
  }

  private send(input: Input): void {
    if (isTyping(input)) this.keysSent++;
    this.worker.postMessage(input satisfies Request);
  }

  private expectAnswer(): void {
    this.watchdog ??= setTimeout(
      () => this.giveUp('the machine did not answer, and has been switched off', interruptedStatus),
      patience,
    );
  }

  private receive({ events, keysTaken }: Report): void {
    if (!this.isSwitchingOff) {
      clearTimeout(this.watchdog);
      this.watchdog = undefined;
    }
    // The worker sends more only as fast as the page can paint it. A hidden page paints nothing.
    const taken = new Promise((resolve) => {
      if (document.hidden) resolve(0);
      else requestAnimationFrame(resolve);
      setTimeout(resolve, 100);
    });
    void taken.then(() => this.worker.postMessage({ kind: 'taken' } satisfies Request));
    for (const event of events) {
      // Keys that are on their way will join the line, which the worker then asks for again.
      if (event.event !== 'wantsLine' || keysTaken === this.keysSent) this.dispatch(event);
    }
  }

  private dispatch({ event, value }: MachineEvent): void {
    if (this.hasEnded) return;
    switch (event) {
      case 'started':
      case 'text':
      case 'note':
      case 'printed':
        this.listener[event]?.(value);
        break;
      case 'frame':
        this.listener.frame(value);
        break;
      case 'leftScreen':
        this.listener.leftScreen();
        break;
      case 'sound':
        this.listener.sound(value);
        break;
      case 'savedFiles':
        this.listener.savedFiles(value);
        break;
      case 'wantsLine':
        this.isLineWanted = true;
        this.listener.wantsLine(value);
        break;
      case 'tookLine':
        if (!this.isLineWanted) break;
        this.isLineWanted = false;
        this.listener.tookLine();
        break;
      case 'confirm':
        void this.listener.confirm(value).then((isYes) => this.send({ kind: 'answer', isYes }));
        break;
      case 'ended':
        this.end(value);
        break;
    }
  }

  private giveUp(reason: string, status: number): void {
    this.dispatch({ event: 'note', value: `typein: ${reason}` });
    this.dispatch({ event: 'ended', value: { status } });
  }

  private end(ending: Ending): void {
    this.dispatch({ event: 'tookLine' });
    this.hasEnded = true;
    this.worker.terminate();
    this.resolveEnding?.(ending);
    this.listener.ended(ending);
  }
}
