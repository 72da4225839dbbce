// Offers the program as a file.
import { download } from '../common/dom';
import type { DialectInfo, Result, Tools } from '../engine/api';
import { fetchFile } from './catalogue';
import { choose } from './dialogs';
import { clearNotices, inform } from './notices';
import { asOwnFile } from './own-file';
import { setupOf, stemOf, type Project } from './project';
import type { Workspace } from './workspace';

export function downloadText(workspace: Workspace): void {
  const { name, text, files } = workspace.project;
  download(name, text);
  // Added files are not in the text, so with those there is still something to lose.
  if (files.length === 0) workspace.change({}, false);
}

async function asPage(tools: Tools, project: Project, name: string): Promise<Result<Uint8Array>> {
  const player = await (await fetchFile('player.html')).text();
  return tools.convert(setupOf(project), name, { player });
}

/** `omissions` tell what no download holds. */
export function offerDownloads(
  workspace: Workspace,
  tools: Tools,
  omissions: string[],
  dialect?: DialectInfo,
): Promise<void> {
  const { project } = workspace;
  const stem = stemOf(project.name);
  const downloadAs = async (convert: typeof asPage, extension: string) => {
    clearNotices();
    const { value, notes } = await convert(tools, project, stem + extension);
    // The choice among a file's programs was offered when it was opened.
    inform(...notes.filter((note) => !note.includes('--program')), ...omissions);
    download(stem + extension, value);
  };
  const text = {
    label: 'Text',
    detail: `${project.name}, as it is in the editor`,
    action: () => downloadText(workspace),
  };
  const own = dialect && {
    label: "The machine's own file",
    detail: `${stem}${dialect.extension}, with any errata, for an emulator or the real thing`,
    action: () => downloadAs(asOwnFile, dialect.extension),
  };
  const page = {
    label: 'A page',
    detail: `${stem}.html, one file that plays in any browser, with no network`,
    action: () => downloadAs(asPage, '.html'),
  };
  return choose('Download', { '': own ? [text, own, page] : [text, page] });
}
