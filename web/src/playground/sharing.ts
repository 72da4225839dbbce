// Every way in which a program leaves the playground.
import { create, download } from '../common/dom';
import { counted } from '../common/words';
import type { DialectInfo, Tools } from '../engine/api';
import { fetchFile } from './catalogue';
import { ask, choose } from './dialogs';
import { linkTo } from './link';
import { inform } from './notices';
import { setupOf, stemOf, type Project, type Role } from './project';
import type { Workspace } from './workspace';

/** Beyond this, some chat and mail programs cut a link short. */
const longLink = 2000;

export async function offerLink({ project }: Workspace): Promise<void> {
  const link = await linkTo(project);
  const field = create('input', {
    readOnly: true,
    value: link,
    ariaLabel: 'Link',
    onfocus: () => field.select(),
  });
  const length = `It has ${counted(link.length, 'character')}`;
  const advice =
    link.length > longLink
      ? `${length}, which is very long: some chat and mail programs will cut it short. A downloaded page is safer.`
      : `${length}.`;
  const about = 'The program and its added files are in the link itself, and nothing is uploaded.';
  const body = [create('p', {}, about), field, create('p', {}, advice)];
  if (!(await ask('Share a link', body, ['Copy']))) return;
  try {
    await navigator.clipboard.writeText(link);
    inform('The link is copied.');
  } catch {
    await ask('Share a link', [create('p', {}, 'The browser would not copy it. Copy it from here.'), field]);
  }
}

export function downloadText(workspace: Workspace): void {
  const { name, text, files } = workspace.project;
  download(name, text);
  // Added files are not in the text, so with those there is still something to lose.
  if (files.length === 0) workspace.change({}, false);
}

async function downloadOwnFile(tools: Tools, project: Project, name: string): Promise<void> {
  const convert = (code?: string[]) =>
    tools.convert({ ...setupOf(project), code }, name, { tokenised: true });
  let leftOut: Role[] = ['data'];
  // Only some machines' files can hold code beside a program.
  const { value, notes } = await convert(setupOf(project).code).catch(() => {
    leftOut = ['data', 'code'];
    return convert();
  });
  const names = project.files.filter(({ role }) => leftOut.includes(role)).map((file) => file.name);
  inform(...notes);
  if (names.length > 0)
    inform(`${name} does not hold ${names.join(', ')}. A page or a link holds every file.`);
  download(name, value);
}

async function downloadPage(tools: Tools, project: Project, name: string): Promise<void> {
  const player = await (await fetchFile('player.html')).text();
  const { value, notes } = await tools.convert(setupOf(project), name, { player });
  inform(...notes);
  download(name, value);
}

export function offerDownloads(workspace: Workspace, tools: Tools, dialect?: DialectInfo): Promise<void> {
  const { project } = workspace;
  const stem = stemOf(project.name);
  const text = {
    label: 'Text',
    detail: `${project.name}, as it is in the editor`,
    action: () => downloadText(workspace),
  };
  const own = dialect && {
    label: "The machine's own file",
    detail: `${stem}${dialect.extension}, with any errata, for an emulator or the real thing`,
    action: () => downloadOwnFile(tools, project, stem + dialect.extension),
  };
  const page = {
    label: 'A page',
    detail: `${stem}.html, one file that plays in any browser, with no network`,
    action: () => downloadPage(tools, project, `${stem}.html`),
  };
  return choose('Download', { '': own ? [text, own, page] : [text, page] });
}
