import { create } from '../common/dom';

let dialogs = 0;

/** Gives the value of the button that closed it, or '' for none. Enter in a field takes the first action. */
export function ask(title: string, body: (Node | string)[], actions: string[] = []): Promise<string> {
  const heading = create('h2', { id: `dialog-${++dialogs}` }, title);
  const buttons = actions.map((value, index) =>
    create('button', { value, className: index === 0 ? 'primary' : '' }, value),
  );
  const cancel = create('button', { formNoValidate: true }, actions.length > 0 ? 'Cancel' : 'Close');
  const form = create(
    'form',
    { method: 'dialog' },
    heading,
    ...body,
    create('footer', {}, ...buttons, cancel),
  );
  const dialog = create('dialog', {}, form);
  dialog.setAttribute('aria-labelledby', heading.id);
  document.body.append(dialog);
  dialog.showModal();
  return new Promise((resolve) => {
    dialog.onclose = () => {
      dialog.remove();
      resolve(dialog.returnValue);
    };
  });
}

export async function confirm(title: string, detail: string, action: string): Promise<boolean> {
  return (await ask(title, [create('p', {}, detail)], [action])) === action;
}

/** Gives nothing if it is cancelled. */
export async function askText(
  title: string,
  detail: string,
  field: HTMLInputElement | HTMLTextAreaElement,
  ...extras: Node[]
): Promise<string | undefined> {
  Object.assign(field, { required: true, spellcheck: false, autocapitalize: 'off', ariaLabel: title });
  return (await ask(title, [create('p', {}, detail), field, ...extras], ['OK'])) ? field.value : undefined;
}

export interface Choice {
  label: string;
  detail: string;
  action: () => unknown;
  /** A further control in its row. */
  extra?: Node;
}

/** Offers groups of choices, each under its heading unless that is '', and carries out the one that is taken. */
export async function choose(title: string, groups: Record<string, Choice[]>): Promise<void> {
  const choices = Object.values(groups).flat();
  const row = (choice: Choice) => {
    const value = String(choices.indexOf(choice));
    const parts = [create('strong', {}, choice.label), ' ', create('span', {}, choice.detail)];
    return create('li', {}, create('button', { value }, ...parts), choice.extra ?? '');
  };
  const body = Object.entries(groups)
    .filter(([, group]) => group.length > 0)
    .flatMap(([heading, group]) => [
      heading && create('h3', {}, heading),
      create('ul', { className: 'choices' }, ...group.map(row)),
    ]);
  const answer = await ask(title, body);
  if (answer) await choices[Number(answer)]?.action();
}
