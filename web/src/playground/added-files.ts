// The list of the files that go with the listing.
import { create, download, find } from '../common/dom';
import { confirm } from './dialogs';
import { attempt, rowButton } from './notices';
import type { Opener } from './opening';
import { needsAddress, roles, type AddedFile, type Original, type Role } from './project';
import type { Workspace } from './workspace';

export function showAddedFiles(workspace: Workspace, opener: Opener): void {
  const list = find('added-files', HTMLElement);
  let shown: Uint8Array[] | undefined;

  const remove = async (name: string, detail: string, change: () => void) => {
    if (!(await confirm(`Remove ${name}?`, detail, 'Remove'))) return;
    change();
    find('add', HTMLElement).focus();
  };

  const originalRow = ({ name, bytes, programNumber }: Original) => {
    const number = create('input', {
      type: 'number',
      min: '1',
      required: true,
      value: String(programNumber),
    });
    number.onchange = () => {
      const wanted = number.reportValidity() ? number.valueAsNumber : programNumber;
      number.value = String(programNumber);
      if (wanted !== programNumber) attempt(() => opener.openFiles([{ name, bytes }], false, wanted));
    };
    const detail =
      'Only the text in the editor will then run, without any code, data or variables of this file.';
    return [
      create('span', { className: 'name' }, name, create('small', {}, ' runs whole, with your edits')),
      create('label', {}, 'Program ', number),
      rowButton('Download', name, () => download(name, bytes)),
      rowButton('Remove', name, () => remove(name, detail, () => workspace.change({ original: undefined }))),
    ];
  };

  const addedRow = (file: AddedFile) => {
    const { name } = file;
    const files = () => workspace.project.files;
    const update = (changes: Partial<AddedFile>) =>
      workspace.change({
        files: files().map((other) => (other.name === name ? { ...other, ...changes } : other)),
      });
    const options = Object.entries(roles).map(([value, label]) => new Option(label, value));
    const role = create('select', { ariaLabel: `Use of ${name}` }, ...options);
    role.value = file.role;
    role.onchange = () => update({ role: role.value as Role });
    const address = create('input', {
      ariaLabel: `Address of ${name}`,
      placeholder: 'Address',
      value: file.address,
    });
    address.oninput = () => update({ address: address.value.trim() });
    const drop = () => workspace.change({ files: files().filter((other) => other.name !== name) });
    return [
      create('span', { className: 'name' }, name),
      needsAddress(file) ? address : '',
      role,
      rowButton('Download', name, () => download(name, file.bytes)),
      rowButton('Remove', name, () => remove(name, 'The program will run without it.', drop)),
    ];
  };

  const render = () => {
    const { original, files } = workspace.project;
    // Rows are made again only when the files are others, so that a control keeps the focus while it is used.
    const contents = [...(original ? [original] : []), ...files].map(({ bytes }) => bytes);
    if (shown?.length === contents.length && shown.every((bytes, index) => bytes === contents[index])) return;
    shown = contents;
    const rows = [...(original ? [originalRow(original)] : []), ...files.map(addedRow)];
    list.replaceChildren(...rows.map((cells) => create('li', {}, ...cells)));
    find('added-count', HTMLElement).textContent = rows.length > 0 ? String(rows.length) : '';
  };

  workspace.addEventListener('open', () => {
    shown = undefined;
    find('files', HTMLDetailsElement).open = workspace.project.original !== undefined;
  });
  workspace.addEventListener('change', render);
}
