// The machine, and the controls above it.
import { download, find } from '../common/dom';
import { chosenSpeed } from '../common/speed';
import type { Engine, NamedFile, Setup } from '../engine/api';
import { mountMachine, type MachineState, type MachineView } from '../machine/view';
import { clearNotices, inform, onClick } from './notices';
import { showPane } from './panes';
import { setupOf, stemOf, textFile } from './project';
import type { SavedFiles } from './saved-files';
import type { Workspace } from './workspace';
import { zip } from './zip';

const invitation = 'Press Run to start the listing, or Prompt for an empty machine.';
const stateNames = { off: 'Off', running: 'Running', input: 'Waiting for you', prompt: 'At the prompt' };

/** With all that the run could read, so that it replays wherever it is unpacked. */
function downloadRecording(stem: string, transcript: string, { files }: Setup, saved: NamedFile[]): void {
  const earlier = saved.map(({ name, bytes }) => ({ name: `saved-files/${name}`, bytes }));
  const header = earlier.map(({ name }) => `file: ${name}\n`).join('');
  const name = `${stem}.transcript`;
  const text = transcript.replace('\n', () => `\n${header}`);
  download(`${stem}-test.zip`, zip([textFile(name, text), ...files, ...earlier]));
  clearNotices();
  inform(`Unpack ${stem}-test.zip, and replay it with: typein test ${name}`);
}

export class Runner {
  readonly #engine: Engine;
  readonly #workspace: Workspace;
  readonly #saved: SavedFiles;
  readonly #view: MachineView;
  readonly #speed = find('speed', HTMLSelectElement);
  readonly #break = onClick('break', () => this.#act(() => this.#view.interrupt()));
  readonly #continue = onClick('continue', () => this.#act(() => this.#view.resume()));
  readonly #record = onClick('record', () => this.#toggleRecording());
  /** Counts the runs that have been asked for, of which only the last is wanted. */
  #requests = 0;

  constructor(engine: Engine, workspace: Workspace, saved: SavedFiles) {
    this.#engine = engine;
    this.#workspace = workspace;
    this.#saved = saved;
    this.#view = mountMachine(find('machine', HTMLElement), {
      stateChanged: (state) => this.#showState(state),
      linesEntered: (lines) => workspace.set({ typed: [...workspace.project.typed, ...lines] }),
      savedFiles: (files) => saved.save(files),
    });
    this.#showState('off');
    this.#view.note(invitation);
    this.#speed.onchange = () => this.#view.setSpeed(chosenSpeed(this.#speed));
    const sound = onClick('sound', () => {
      const muted = sound.ariaPressed === 'true';
      sound.ariaPressed = String(!muted);
      this.#view.setMuted(muted);
    });
    onClick('screenshot', async () => download(`${this.#stem}.png`, await this.#view.screenshot()));
  }

  run(): Promise<void> {
    return this.#start(setupOf(this.#workspace.project));
  }

  /** An empty machine, which can load the listing and its files. */
  prompt(dialect?: string): Promise<void> {
    const { files, code } = setupOf(this.#workspace.project);
    return this.#start({ files, code, dialect });
  }

  /** For a program that has just been opened, which must not be shown beside another's output. */
  async reset(): Promise<void> {
    if (!(await this.#stop())) return;
    this.#view.clear();
    this.#view.note(invitation);
  }

  /** Ends any run, and gives the open program's saved files, or nothing if a later request has overtaken this. */
  async #stop(): Promise<NamedFile[] | undefined> {
    const request = ++this.#requests;
    await this.#view.switchOff();
    return request === this.#requests ? this.#saved.load(this.#workspace.project.folder) : undefined;
  }

  focus(): void {
    showPane('machine');
    this.#view.focus();
  }

  get #stem(): string {
    return stemOf(this.#workspace.project.name);
  }

  #act(action: () => void): void {
    action();
    this.focus();
  }

  async #start(setup: Setup, record = false): Promise<void> {
    const stem = this.#stem;
    const saved = await this.#stop();
    if (!saved) return;
    this.#record.ariaPressed = String(record);
    const ending = this.#view.run(this.#engine, setup, {
      saved,
      speed: chosenSpeed(this.#speed),
      stay: !record,
      record,
    });
    const { transcript } = await ending;
    if (record) this.#record.ariaPressed = 'false';
    if (transcript) downloadRecording(stem, transcript, setup, saved);
  }

  #toggleRecording(): Promise<unknown> {
    if (this.#record.ariaPressed === 'true') return this.#view.switchOff();
    clearNotices();
    inform('Recording from the start. Press Record again to stop, and to download the transcript.');
    this.focus();
    return this.#start(setupOf(this.#workspace.project), true);
  }

  #showState(state: MachineState): void {
    this.#break.disabled = state === 'off' || state === 'prompt';
    this.#continue.disabled = state !== 'prompt';
    const label = find('state', HTMLElement);
    label.textContent = stateNames[state];
    label.dataset.state = state;
  }
}
