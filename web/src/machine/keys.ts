// What a terminal would send for a browser's key.
import { modifierKeys } from '../engine/api';

export const namedKeys = {
  Enter: '\n',
  Backspace: '\x7f',
  Escape: '\x1b',
  ArrowUp: '\x1b[A',
  ArrowDown: '\x1b[B',
  ArrowRight: '\x1b[C',
  ArrowLeft: '\x1b[D',
  Home: '\x1b[H',
  End: '\x1b[F',
  Insert: '\x1b[2~',
  Delete: '\x1b[3~',
  PageUp: '\x1b[5~',
  PageDown: '\x1b[6~',
  F1: '\x1bOP',
  F2: '\x1bOQ',
  F3: '\x1bOR',
  F4: '\x1bOS',
  F5: '\x1b[15~',
  F6: '\x1b[17~',
  F7: '\x1b[18~',
  F8: '\x1b[19~',
  F9: '\x1b[20~',
  F10: '\x1b[21~',
  Shift: modifierKeys.shift,
  Control: modifierKeys.control,
  Alt: modifierKeys.alt,
} as const;

/** With Ctrl, these stay the browser's: copy, paste, reload, the address, tabs and zoom. */
const browserShortcuts = /^[cvrltwn0+=-]$/i;

/** Nothing for a key that is not the machine's. Tab is never, so that the keyboard can always leave. */
export function machineKey(event: KeyboardEvent): string | undefined {
  if (event.metaKey || event.isComposing) return undefined;
  if (event.code === 'ShiftRight') return modifierKeys.rightShift;
  if (Object.hasOwn(namedKeys, event.key)) return namedKeys[event.key as keyof typeof namedKeys];
  if (Array.from(event.key).length !== 1) return undefined;
  // Windows reports AltGr as Ctrl and Alt.
  if (!event.ctrlKey || event.altKey) return event.key;
  if (browserShortcuts.test(event.key)) return undefined;
  return /[a-z]/i.test(event.key) ? String.fromCharCode(event.key.charCodeAt(0) & 0x1f) : event.key;
}

export function isBreak({ key, ctrlKey, altKey }: KeyboardEvent): boolean {
  return key === 'Pause' || (ctrlKey && !altKey && key.toLowerCase() === 'c');
}
