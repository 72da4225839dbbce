// Every way in which a program or a file comes into the playground.
import { find } from '../common/dom';
import type { NamedFile, Tools } from '../engine/api';
import { fetchExample, fetchShipped, type Catalogue } from './catalogue';
import { choose, confirm, type Choice } from './dialogs';
import { allDrafts, discard, draftOfTab, type Draft } from './drafts';
import { Importer } from './importer';
import { projectInLink } from './link';
import { attempt, clearNotices, inform, onClick, rowButton } from './notices';
import { newProject, roles, type AddedFile } from './project';
import { askForPaste, onDropOrPaste, onPick } from './sources';
import { draftOf, type Workspace } from './workspace';

const firstExample = 'harbour';

export class Opener {
  readonly #workspace: Workspace;
  readonly #importer: Importer;
  readonly #catalogue: Catalogue;
  readonly #run: () => void;

  /** `run` starts the program that has just been opened. */
  constructor(workspace: Workspace, tools: Tools, catalogue: Catalogue, run: () => void) {
    this.#workspace = workspace;
    this.#importer = new Importer(tools);
    this.#catalogue = catalogue;
    this.#run = run;
    onClick('examples', () => this.#offerExamples());
    onClick('open', () => this.#offerOpening());
    onClick('add', () => this.#offerAdding());
    addEventListener('hashchange', () => attempt(() => this.#followLink()));
    onPick('open-picker', (files) => this.openFiles(files));
    onPick('add-picker', (files) => this.#addFiles(files));
    onDropOrPaste((files, unsaved) => this.openFiles(files, unsaved));
  }

  /** Brings back this tab's work, or else the latest, and then follows any link. */
  async start(): Promise<void> {
    const isLink = /^#(program|example)=/.test(location.hash);
    const draft = draftOfTab() ?? (isLink ? undefined : allDrafts()[0]);
    if (draft) await this.#workspace.open(draft);
    if (isLink) await this.#followLink();
    else if (!draft) await this.#openExample(firstExample);
    else if (!draft.unsaved) this.#run();
  }

  /** The first program among them is opened, and the rest are added to it. `unsaved` is for text with no file. */
  async openFiles(files: NamedFile[], unsaved = false, programNumber = 1): Promise<void> {
    clearNotices();
    const [first, ...others] = files.toSorted((a, b) => rank(a) - rank(b));
    if (!first) return;
    const opened = await this.#importer.open(first, programNumber);
    if ('role' in opened) await this.#attach(opened);
    else if (!(await this.#workspace.open(draftOf(opened, unsaved)))) return;
    for (const file of others) await this.#attach(await this.#importer.add(file));
    if (!('role' in opened)) this.#run();
  }

  addData(file: NamedFile): Promise<void> {
    return this.#attach({ ...file, role: 'data', address: '' });
  }

  async #open(draft: Draft): Promise<void> {
    if (!(await this.#workspace.open(draft))) return;
    clearNotices();
    this.#run();
  }

  async #openExample(name: string): Promise<void> {
    await this.#open(draftOf(await fetchExample(this.#catalogue, name)));
  }

  async #followLink(): Promise<void> {
    const [, kind, value = ''] = /^#(program|example)=(.*)/.exec(location.hash) ?? [];
    if (!kind) return;
    // The address would go stale with the first edit, and a reload must bring back that edit.
    history.replaceState(null, '', location.pathname + location.search);
    if (kind === 'example') await this.#openExample(value);
    else await this.#open(draftOf(await projectInLink(value)));
  }

  async #addFiles(files: NamedFile[]): Promise<void> {
    clearNotices();
    for (const file of files) await this.#attach(await this.#importer.add(file));
  }

  async #attach(file: AddedFile): Promise<void> {
    const { name: own, original, files } = this.#workspace.project;
    // An article may be both the listing and the source of its code.
    const name = file.name === own || file.name === original?.name ? `added-${file.name}` : file.name;
    const others = files.filter((other) => other.name !== name);
    const detail = 'The program already has a file of that name.';
    if (others.length < files.length && !(await confirm(`Replace ${name}?`, detail, 'Replace'))) return;
    this.#workspace.change({ files: [...others, { ...file, name }] });
    find('files', HTMLDetailsElement).open = true;
    inform(`Added ${name} as ${roles[file.role].toLowerCase()}.`);
  }

  #offerExamples(): Promise<void> {
    const examples = this.#catalogue.examples.map(({ name, description }) => ({
      label: name,
      detail: description,
      action: () => this.#openExample(name),
    }));
    return choose('Examples', { '': examples });
  }

  #offerOpening(): Promise<void> {
    const file = {
      label: 'A file…',
      detail:
        'A listing, a tape, a snapshot, a saved program or an article. You can also drop it on the page',
      action: () => find('open-picker', HTMLInputElement).click(),
    };
    const pasted = {
      label: 'Pasted text…',
      detail: 'A listing or a whole article, prose and all',
      action: async () => this.openFiles(await askForPaste('pasted.bas'), true),
    };
    const blank = {
      label: 'A new listing',
      detail: 'Start with an empty editor',
      action: () => this.#open(draftOf(newProject())),
    };
    const drafts = allDrafts().filter(({ key }) => key !== this.#workspace.key);
    return choose('Open', {
      '': [file, pasted, blank],
      'Drafts in this browser': drafts.map((draft) => this.#choiceOf(draft)),
    });
  }

  #choiceOf(draft: Draft): Choice {
    const { name, text } = draft.project;
    const time = new Date(draft.time).toLocaleString(undefined, { dateStyle: 'medium', timeStyle: 'short' });
    const extra = rowButton('Delete', name, async () => {
      if (!(await confirm(`Delete ${name}?`, 'This draft cannot be brought back.', 'Delete'))) return;
      discard(draft);
      extra.closest('li')?.remove();
    });
    return {
      label: name,
      detail: `${time} · ${text.trim().slice(0, 40)}`,
      action: () => this.#open(draft),
      extra,
    };
  }

  #offerAdding(): Promise<void> {
    const file = {
      label: 'Files…',
      detail: 'Errata, machine code (.hex, .lst, .bin, a tape or an article) or data',
      action: () => find('add-picker', HTMLInputElement).click(),
    };
    const name = `pasted-${this.#workspace.project.files.length + 1}.txt`;
    const pasted = {
      label: 'Pasted text…',
      detail: 'Corrected lines, Intel HEX or an assembler listing',
      action: async () => this.#addFiles(await askForPaste(name)),
    };
    const errata = this.#catalogue.errata.map(({ name, description, path }) => ({
      label: name,
      detail: `For ${description}`,
      action: async () => this.#attach({ ...(await fetchShipped(path)), name, role: 'errata', address: '' }),
    }));
    return choose('Add to the program', { '': [file, pasted], 'Shipped errata': errata });
  }
}

/** Of files that come together, the lowest is the likeliest to be the program. */
function rank({ name }: NamedFile): number {
  if (/errata|\.(bin|dat|hex|ihx|lst)$/i.test(name)) return 2;
  return /\.bas$/i.test(name) ? 0 : 1;
}
