// The listing's editor, with the checker's findings, keyword help and the choice of dialect.
import { autocompletion } from '@codemirror/autocomplete';
import { defaultKeymap, history, historyKeymap, isolateHistory } from '@codemirror/commands';
import {
  forceLinting,
  linter,
  lintGutter,
  lintKeymap,
  openLintPanel,
  type Diagnostic,
} from '@codemirror/lint';
import { searchKeymap } from '@codemirror/search';
import { Compartment, EditorState, StateEffect, type Extension } from '@codemirror/state';
import {
  EditorView,
  highlightActiveLine,
  highlightSpecialChars,
  hoverTooltip,
  keymap,
  placeholder,
  type ViewUpdate,
} from '@codemirror/view';

import { create, find } from '../common/dom';
import { counted, messageOf } from '../common/words';
import type { DialectInfo, Review, Tools } from '../engine/api';
import { theme } from './editor-theme';
import { highlighting } from './highlighting';
import { attempt, onClick } from './notices';
import { withPlainEnds } from './project';
import type { Workspace } from './workspace';

const language = new Compartment();
const recheck = StateEffect.define();

export class Editor {
  readonly #workspace: Workspace;
  readonly #tools: Tools;
  readonly #dialects: DialectInfo[];
  // CodeMirror's styles need no inline <style> in a shadow root, so the page's policy can forbid those.
  readonly #view = new EditorView({ parent: find('editor', HTMLElement).attachShadow({ mode: 'open' }) });
  readonly #choice = find('dialect', HTMLSelectElement);
  readonly #automatic = new Option('Automatic', '');
  readonly #problems = onClick('problems', () => openLintPanel(this.#view));
  #highlighted?: DialectInfo;
  #helpTimer?: number;

  constructor(workspace: Workspace, tools: Tools, dialects: DialectInfo[]) {
    this.#workspace = workspace;
    this.#tools = tools;
    this.#dialects = dialects;
    this.#choice.replaceChildren(
      this.#automatic,
      ...dialects.map(({ name, title }) => new Option(title, name)),
    );
    this.#choice.onchange = () => {
      workspace.set({ dialect: this.#choice.value });
      this.#checkNow();
    };
    workspace.addEventListener('open', () => this.#load());
    this.#load();
  }

  /** The one that the listing was last read in. */
  get dialect(): string | undefined {
    return this.#namedDialect ?? this.#highlighted?.name;
  }

  /** As an edit that can be undone. */
  replaceText(text: string): void {
    const changes = { from: 0, to: this.#view.state.doc.length, insert: text };
    this.#view.dispatch({ changes, annotations: isolateHistory.of('full') });
  }

  focus(): void {
    this.#view.focus();
  }

  get #namedDialect(): string | undefined {
    const { dialect, original } = this.#workspace.project;
    return dialect || original?.dialect;
  }

  /** A new state, so that undo cannot lead back into another program. */
  #load(): void {
    const { text, dialect } = this.#workspace.project;
    this.#choice.value = dialect;
    this.#highlighted = undefined;
    this.#view.setState(EditorState.create({ doc: text, extensions: this.#extensions() }));
    find('help', HTMLElement).textContent = '';
    this.#checkNow();
  }

  #extensions(): Extension {
    return [
      theme,
      language.of([]),
      // The CR of a break inside a line must outlast an edit.
      EditorState.lineSeparator.of('\n'),
      EditorView.clipboardInputFilter.of(withPlainEnds),
      history(),
      highlightActiveLine(),
      highlightSpecialChars(),
      autocompletion({ activateOnTyping: false, icons: false }),
      placeholder('Type a listing here, or paste or drop one.'),
      lintGutter(),
      linter(({ state }) => this.#check(state), {
        delay: 400,
        needsRefresh: ({ transactions }) =>
          transactions.some(({ effects }) => effects.some((e) => e.is(recheck))),
      }),
      hoverTooltip(async (_, offset) => {
        const help = await this.#explain(offset);
        const dom = create('div', { className: 'help' }, help?.text ?? '');
        return help && { pos: help.from, end: help.to, create: () => ({ dom }) };
      }),
      keymap.of([...defaultKeymap, ...historyKeymap, ...searchKeymap, ...lintKeymap]),
      EditorView.lineWrapping,
      EditorView.contentAttributes.of({ 'aria-label': 'Listing' }),
      EditorView.updateListener.of((update) => this.#updated(update)),
    ];
  }

  #updated({ docChanged, selectionSet, state }: ViewUpdate): void {
    if (docChanged) this.#workspace.change({ text: state.doc.toString() });
    if (!docChanged && !selectionSet) return;
    clearTimeout(this.#helpTimer);
    this.#helpTimer = window.setTimeout(() => attempt(() => this.#showHelp()), 200);
  }

  /** For those who have no pointer to hover with. */
  async #showHelp(): Promise<void> {
    const help = await this.#explain(this.#view.state.selection.main.head);
    find('help', HTMLElement).textContent = help?.text.trim() ?? '';
  }

  /** A text that cannot be read has no help; the checker says why. */
  #explain(offset: number): ReturnType<Tools['explain']> {
    const { name, text } = this.#workspace.project;
    return this.#tools.explain(name, text, offset, this.#namedDialect).catch(() => null);
  }

  #checkNow(): void {
    this.#view.dispatch({ effects: recheck.of(null) });
    forceLinting(this.#view);
  }

  async #check({ doc }: EditorState): Promise<Diagnostic[]> {
    const { name, text } = this.#workspace.project;
    const { dialect, findings } = await this.#tools
      .check(name, text, this.#namedDialect)
      .catch((error: unknown): Review => {
        return { dialect: '', findings: [{ from: 0, to: 0, message: messageOf(error), isError: true }] };
      });
    if (doc !== this.#view.state.doc) return [];
    this.#problems.textContent = findings.length > 0 ? counted(findings.length, 'problem') : 'No problems';
    this.#problems.classList.toggle('found', findings.length > 0);
    await this.#showDialect(this.#dialects.find((info) => info.name === dialect));
    return findings.map(({ from, to, message, isError }) => ({
      from,
      to,
      message,
      severity: isError ? 'error' : 'warning',
    }));
  }

  async #showDialect(dialect?: DialectInfo): Promise<void> {
    const isAutomatic = dialect && !this.#workspace.project.dialect;
    this.#automatic.text = isAutomatic ? `Automatic: ${dialect.title}` : 'Automatic';
    if (!dialect || dialect === this.#highlighted) return;
    this.#highlighted = dialect;
    // If there is help for the OR in this name, the dialect finds keywords inside names.
    const splitsNames = (await this.#tools.explain('probe.bas', '10 LET A=BORC', 11, dialect.name)) !== null;
    this.#view.dispatch({ effects: language.reconfigure(highlighting(dialect.keywords, splitsNames)) });
  }
}
