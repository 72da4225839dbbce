// Keeps a person's work in the browser. sessionStorage has this tab's own copy, for a reload, and localStorage has
// a draft of each piece of work, for a later visit. Both have written by the time that they return.
import type { Project } from './project';
import { fromJson, toJson } from './project-json';

export interface Draft {
  /** Its entry in localStorage. */
  key: string;
  /** When it was last changed. */
  time: number;
  /** It has changes that are in no file. */
  unsaved: boolean;
  project: Project;
}

const prefix = 'typein draft ';
const tabKey = 'typein tab';

export function newKey(): string {
  return prefix + crypto.getRandomValues(new Uint32Array(2)).join('-');
}

export function hasWork({ unsaved, project }: Draft): boolean {
  return unsaved || project.typed.length > 0;
}

function serialise({ key, time, unsaved, project }: Draft): string {
  return JSON.stringify({ key, time, unsaved, project: toJson(project) });
}

/** Nothing if the entry is missing or damaged, or the store is refused. */
function read(entry: () => string | null): Draft | undefined {
  try {
    const stored = JSON.parse(entry() ?? '') as Omit<Draft, 'project'> & { project: string };
    return { ...stored, project: fromJson(stored.project) };
  } catch {
    return undefined;
  }
}

/** The newest comes first. */
export function allDrafts(): Draft[] {
  try {
    return Object.keys(localStorage)
      .filter((key) => key.startsWith(prefix))
      .flatMap((key) => read(() => localStorage.getItem(key)) ?? [])
      .sort((first, second) => second.time - first.time);
  } catch {
    // A refusal is told of when there is something to keep.
    return [];
  }
}

export function draftOfTab(): Draft | undefined {
  return read(() => sessionStorage.getItem(tabKey));
}

/** Whether the store has this very version, and not one that another tab has made of it. */
function isStored({ key, time }: Draft): boolean {
  return read(() => localStorage.getItem(key))?.time === time;
}

/** Throws if the store is full or refused. */
export function keepForTab(draft: Draft): Draft {
  // If the new copy does not fit, an old one must not hide the draft.
  sessionStorage.removeItem(tabKey);
  sessionStorage.setItem(tabKey, serialise(draft));
  return draft;
}

/** Gives the draft as it was stored: under a new key, if another tab has taken over its own. Throws likewise. */
export function keepForLater(draft: Draft): Draft {
  const hasEntry = isStored(draft);
  const isNeeded = hasEntry ? localStorage.getItem(draft.key) !== serialise(draft) : hasWork(draft);
  if (!isNeeded) return draft;
  const stored = {
    ...draft,
    key: hasEntry ? draft.key : newKey(),
    time: Math.max(Date.now(), draft.time + 1),
  };
  localStorage.setItem(stored.key, serialise(stored));
  return stored;
}

export function discard(draft: Draft): void {
  if (isStored(draft)) localStorage.removeItem(draft.key);
}
