// Offers a link to the program.
import { create } from '../common/dom';
import { counted } from '../common/words';
import { ask } from './dialogs';
import { linkTo } from './link';
import { inform } from './notices';
import type { Project } from './project';

/** Beyond this, some chat and mail programs cut a link short. */
const longLink = 2000;

/** `omissions` tell what it does not hold. */
export async function offerLink(project: Project, omissions: string[]): Promise<void> {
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
  const body = [
    create('p', {}, about),
    field,
    ...[advice, ...omissions].map((text) => create('p', {}, text)),
  ];
  if (!(await ask('Share a link', body, ['Copy']))) return;
  try {
    await navigator.clipboard.writeText(link);
    inform('The link is copied.');
  } catch {
    await ask('Share a link', [create('p', {}, 'The browser would not copy it. Copy it from here.'), field]);
  }
}
