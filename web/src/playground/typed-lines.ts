// The lines that were typed at the machine's prompt. They may belong to another program than the editor's, as
// after NEW or LOAD, so they wait until the person says where they go.
import { find } from '../common/dom';
import { counted } from '../common/words';
import { confirm } from './dialogs';
import type { Editor } from './editor';
import { merged } from './edits';
import { onClick } from './notices';
import { newProject } from './project';
import { draftOf, type Workspace } from './workspace';

export function showTypedLines(workspace: Workspace, editor: Editor): void {
  let shown: string[] | undefined;
  workspace.addEventListener('change', () => {
    if (shown === workspace.project.typed) return;
    shown = workspace.project.typed;
    find('typed', HTMLElement).hidden = shown.length === 0;
    find('typed-count', HTMLElement).textContent = counted(shown.length, 'line');
    find('typed-lines', HTMLElement).textContent = shown.join('\n');
  });

  onClick('merge-typed', () => {
    const { text, typed } = workspace.project;
    editor.replaceText(merged(text, typed));
    workspace.set({ typed: [] });
  });
  onClick('open-typed', () => {
    const project = newProject('typed.bas', merged('', workspace.project.typed));
    return workspace.open(draftOf({ ...project, dialect: editor.dialect ?? '' }, true));
  });
  onClick('discard-typed', async () => {
    if (await confirm('Discard the typed lines?', 'They cannot be brought back.', 'Discard'))
      workspace.set({ typed: [] });
  });
}
