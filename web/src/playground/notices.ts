// The page's own messages, and the handlers whose failures end up among them.
import { create, find } from '../common/dom';
import { messageOf } from '../common/words';

const notices = find('notices', HTMLElement);

/** Gives the notice, which stays until it is dismissed or removed. */
function show(message: string, className: string, role: string): HTMLElement {
  for (const old of notices.querySelectorAll('p')) {
    if (old.textContent === message) old.parentElement?.remove();
  }
  const dismiss = create('button', { ariaLabel: 'Dismiss', onclick: () => notice.remove() }, '×');
  const notice = create('div', { className: `notice ${className}` }, create('p', { role }, message), dismiss);
  notices.append(notice);
  return notice;
}

export function inform(...messages: string[]): void {
  for (const message of messages) show(message, 'passing', 'status');
}

/** For a risk to a person's work, so clearNotices() leaves it. */
export function warn(message: string): HTMLElement {
  return show(message, 'error', 'alert');
}

export function clearNotices(): void {
  for (const notice of notices.querySelectorAll('.passing')) notice.remove();
}

/** Starts an action, and shows any failure. */
export function attempt(action: () => unknown): void {
  new Promise((resolve) => resolve(action())).catch((error: unknown) =>
    show(messageOf(error), 'passing error', 'alert'),
  );
}

export function onClick(id: string, action: () => unknown): HTMLButtonElement {
  return Object.assign(find(id, HTMLButtonElement), { onclick: () => attempt(action) });
}

/** `subject` tells it from its like in other rows, for a screen reader. */
export function rowButton(label: string, subject: string, action: () => unknown): HTMLButtonElement {
  const ariaLabel = `${label} ${subject}`;
  return create(
    'button',
    { type: 'button', className: 'quiet', ariaLabel, onclick: () => attempt(action) },
    label,
  );
}
