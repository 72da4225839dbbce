// Files as the browser hands them over: picked, dropped or pasted.
import { create, find } from '../common/dom';
import type { NamedFile } from '../engine/api';
import { askText } from './dialogs';
import { attempt } from './notices';
import { mostBytes, plainName, textFile } from './project';

/** `isText` tells that it came from no file. */
type Receiver = (files: NamedFile[], isText?: boolean) => Promise<void>;

async function readFile(file: File): Promise<NamedFile> {
  if (file.size > mostBytes)
    throw new Error(`cannot read ${file.name}: it is larger than ${mostBytes >> 20} MiB`);
  const contents = await file.arrayBuffer().catch(() => undefined);
  if (!contents) throw new Error(`cannot read ${file.name}`);
  return { name: plainName(file.name), bytes: new Uint8Array(contents) };
}

function deliver(files: FileList | null, receive: Receiver): void {
  const reading = Promise.all(Array.from(files ?? [], readFile));
  attempt(async () => receive(await reading));
}

export function onPick(id: string, receive: Receiver): void {
  const picker = find(id, HTMLInputElement);
  picker.onchange = () => {
    deliver(picker.files, receive);
    // Or the same file could not be picked again.
    picker.value = '';
  };
}

/** Takes files anywhere, and text wherever it could not be typed. */
export function onDropOrPaste(receive: Receiver): void {
  const take = (event: Event, data: DataTransfer | null) => {
    document.body.classList.remove('dropping');
    if (!data) return;
    const text = data.getData('text/plain');
    const isTyped = (event.target as Element).closest('input, textarea, dialog, #editor, #machine') !== null;
    // A word processor offers a picture of the text along with the text.
    const hasFiles = [...data.files].some(({ type }) => !text || !type.startsWith('image/'));
    if (hasFiles) deliver(data.files, receive);
    else if (text && !isTyped) attempt(() => receive([textFile('pasted.bas', text)], true));
    else return;
    event.preventDefault();
    event.stopPropagation();
  };
  addEventListener('drop', (event) => take(event, event.dataTransfer), { capture: true });
  addEventListener('paste', (event) => take(event, event.clipboardData), { capture: true });
  addEventListener('dragover', (event) => {
    event.preventDefault();
    document.body.classList.toggle('dropping', event.dataTransfer?.types.includes('Files') ?? false);
  });
  addEventListener('dragleave', () => document.body.classList.remove('dropping'));
}

/** Gives no file if it is cancelled. */
export async function askForPaste(name: string): Promise<NamedFile[]> {
  const text = await askText('Text', 'Paste or type it here.', create('textarea', { rows: 10 }));
  return text === undefined ? [] : [textFile(name, text)];
}
