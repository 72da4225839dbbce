// A page that plays one game.
import './player.css';

import { create, find } from '../common/dom';
import { chosenSpeed } from '../common/speed';
import { FileStore } from '../common/store';
import { messageOf } from '../common/words';
import type { NamedFile } from '../engine/api';
import { createEngine } from '../engine/engine';
import { mountMachine } from '../machine/view';
import { readGame, readInterpreter } from './game';

const again = find('again', HTMLButtonElement);
const sound = find('sound', HTMLButtonElement);
const speed = find('speed', HTMLSelectElement);
const about = find('about', HTMLDialogElement);
const warning = find('warning', HTMLElement);

const { title, setup } = readGame();
document.title = find('title', HTMLElement).textContent = title;

// As on the command line, a game is known by its place, so a new version of it keeps its files.
const store = new FileStore(`${location.pathname} ${title}`, (message) => {
  warning.textContent = `Not saved: ${message}. About has a copy to download.`;
});

const view = mountMachine(find('machine', HTMLElement), {
  stateChanged(state) {
    again.textContent = state === 'off' ? 'Play again' : 'Restart';
    again.classList.toggle('offered', state === 'off');
  },
  savedFiles(files) {
    if (store.save(files)) warning.replaceChildren();
    listSavedFiles(files);
  },
});

function listSavedFiles(files: NamedFile[]): void {
  const list = find('saved', HTMLElement);
  for (const link of list.querySelectorAll('a')) URL.revokeObjectURL(link.href);
  const linkTo = ({ name, bytes }: NamedFile) => {
    const href = URL.createObjectURL(new Blob([bytes.slice()], { type: 'application/octet-stream' }));
    return create('li', {}, create('a', { href, download: name }, name));
  };
  list.replaceChildren(...files.map(linkTo));
}

const engine = Promise.resolve().then(readInterpreter).then(createEngine);

async function play(): Promise<void> {
  try {
    // The run that ends may still have files to close.
    await view.switchOff();
    const saved = store.load();
    listSavedFiles(saved);
    view.focus();
    await view.run(await engine, setup, { saved, speed: chosenSpeed(speed), stay: false });
  } catch (error) {
    view.note(`The game cannot start: ${messageOf(error)}`);
  }
}

again.addEventListener('click', () => {
  if (view.state === 'off' || confirm('Start again from the beginning?')) void play();
  else view.focus();
});
sound.addEventListener('click', () => {
  const wasOn = sound.getAttribute('aria-pressed') === 'true';
  sound.setAttribute('aria-pressed', String(!wasOn));
  view.setMuted(wasOn);
  view.focus();
});
speed.addEventListener('change', () => {
  view.setSpeed(chosenSpeed(speed));
  view.focus();
});
find('show-about', HTMLButtonElement).addEventListener('click', () => about.showModal());
about.addEventListener('close', () => view.focus());

void play();
