// The playground: an editor beside the machine.
import './style.css';

import { find } from '../common/dom';
import { createEngine } from '../engine/engine';
import { showAddedFiles } from './added-files';
import { fetchCatalogue, fetchFile } from './catalogue';
import { downloadText, offerDownloads } from './downloads';
import { Editor } from './editor';
import { attempt, clearNotices, onClick } from './notices';
import { Opener } from './opening';
import { offerPanes, showPane } from './panes';
import { omissionsOf, plainName } from './project';
import { Runner } from './runner';
import { SavedFiles } from './saved-files';
import { offerLink } from './sharing';
import { showTypedLines } from './typed-lines';
import { Workspace } from './workspace';

function showName(workspace: Workspace): void {
  const field = find('name', HTMLInputElement);
  const show = () => {
    field.value = workspace.project.name;
    document.title = `${field.value} · typein`;
  };
  field.onchange = () => {
    const name = plainName(field.value);
    if (!workspace.project.files.some((file) => file.name === name)) workspace.change({ name });
    show();
  };
  workspace.addEventListener('open', show);
}

/** Each is a key with Ctrl or Command. They come before the editor's and the machine's own. */
function addShortcuts(actions: Record<string, () => unknown>): void {
  const listener = (event: KeyboardEvent) => {
    const action =
      (event.ctrlKey || event.metaKey) && !document.querySelector('dialog') && actions[event.key];
    if (!action) return;
    event.preventDefault();
    event.stopPropagation();
    attempt(action);
  };
  addEventListener('keydown', listener, { capture: true });
}

async function start(): Promise<void> {
  if (location.protocol === 'file:')
    throw new Error('The playground needs a web server; it cannot run from a disk.');
  const wasm = fetchFile('interpreter.wasm').then((response) => response.arrayBuffer());
  const [engine, catalogue] = await Promise.all([wasm.then(createEngine), fetchCatalogue()]);
  const { tools } = engine;
  const dialects = await tools.dialects();

  const workspace = new Workspace();
  const editor = new Editor(workspace, tools, dialects);
  const saved = new SavedFiles({
    open: (file) => opener.openFiles([file]),
    add: (file) => opener.addData(file),
  });
  const runner = new Runner(engine, workspace, saved);
  const run = () => {
    runner.focus();
    return runner.run();
  };
  const opener: Opener = new Opener(workspace, tools, catalogue, () => {
    if (workspace.project.text) {
      attempt(run);
    } else {
      showPane('listing');
      editor.focus();
    }
  });
  const runAfresh = () => {
    clearNotices();
    return run();
  };

  workspace.addEventListener('open', () => attempt(() => runner.reset()));
  showName(workspace);
  showAddedFiles(workspace, opener);
  showTypedLines(workspace, editor);
  offerPanes();
  onClick('run', runAfresh);
  onClick('prompt', () => {
    runner.focus();
    return runner.prompt(editor.dialect);
  });
  const omissions = () => omissionsOf(workspace.project, saved.files);
  onClick('share', () => offerLink(workspace.project, omissions()));
  onClick('download', () => {
    const dialect = dialects.find(({ name }) => name === editor.dialect);
    return offerDownloads(workspace, tools, omissions(), dialect);
  });
  addShortcuts({ Enter: runAfresh, s: () => downloadText(workspace) });

  for (const part of document.querySelectorAll('[inert]')) part.removeAttribute('inert');
  await opener.start();
}

attempt(start);
