// A narrow window shows the listing or the machine, one at a time.
import { find } from '../common/dom';

const panes = ['listing', 'machine'] as const;

export function showPane(shown: (typeof panes)[number]): void {
  document.body.dataset.pane = shown;
  for (const pane of panes) find(`show-${pane}`, HTMLElement).ariaPressed = String(pane === shown);
}

export function offerPanes(): void {
  for (const pane of panes) find(`show-${pane}`, HTMLElement).onclick = () => showPane(pane);
}
