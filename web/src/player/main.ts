// A page that plays one game.
import './player.css';

import type { NamedFile, Speed } from '../engine/api';
import { createEngine } from '../engine/engine';
import { create } from '../machine/dom';
import { FileStore } from '../machine/store';
import { mountMachine } from '../machine/view';
import { readGame, readInterpreter } from './game';

function part<Kind extends HTMLElement>(id: string, kind: new () => Kind): Kind {
  const element = document.getElementById(id);
  if (!(element instanceof kind)) throw new Error(`the page has no ${id}`);
  return element;
}

const again = part('again', HTMLButtonElement);
const sound = part('sound', HTMLButtonElement);
const speed = part('speed', HTMLSelectElement);
const about = part('about', HTMLDialogElement);
const warning = part('warning', HTMLElement);

const { title, setup } = readGame();
document.title = part('title', HTMLElement).textContent = title;

// As on the command line, a game is known by its place, so a new version of it keeps its files.
const store = new FileStore(`${location.pathname} ${title}`, (message) => {
  warning.textContent = `Not saved: ${message}. About has a copy to download.`;
});

const view = mountMachine(part('machine', HTMLElement), {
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
  const list = part('saved', HTMLElement);
  for (const link of list.querySelectorAll('a')) URL.revokeObjectURL(link.href);
  const linkTo = ({ name, bytes }: NamedFile) => {
    const href = URL.createObjectURL(new Blob([bytes.slice()], { type: 'application/octet-stream' }));
    return create('li', {}, create('a', { href, download: name }, name));
  };
  list.replaceChildren(...files.map(linkTo));
}

function chosenSpeed(): Speed {
  return speed.value === 'auto' || speed.value === 'max' ? speed.value : Number(speed.value);
}

const engine = Promise.resolve().then(readInterpreter).then(createEngine);

async function play(): Promise<void> {
  try {
    // The run that ends may still have files to close.
    await view.switchOff();
    const saved = store.load();
    listSavedFiles(saved);
    view.focus();
    await view.run(await engine, setup, { saved, speed: chosenSpeed(), stay: false });
  } catch (error) {
    view.note(`The game cannot start: ${error instanceof Error ? error.message : String(error)}`);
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
  view.setSpeed(chosenSpeed());
  view.focus();
});
part('show-about', HTMLButtonElement).addEventListener('click', () => about.showModal());
about.addEventListener('close', () => view.focus());

void play();
