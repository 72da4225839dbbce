// A terminal's colour codes.

export interface Style {
  readonly ink?: number;
  readonly paper?: number;
  readonly isBold?: boolean;
  readonly isUnderlined?: boolean;
  readonly isReversed?: boolean;
}

export const plain: Style = {};

const namedColours = [
  0x000000, 0xd75050, 0x3fb950, 0xd7af3f, 0x5f87ff, 0xc76fd7, 0x3fb9c7, 0xd0d0d0, 0x808080, 0xff7b72,
  0x7ee787, 0xffe066, 0x8cb4ff, 0xf0a0ff, 0x7fe7f0, 0xffffff,
];

const rgb = ([red = 0, green = 0, blue = 0]: number[]) =>
  ((red & 255) << 16) | ((green & 255) << 8) | (blue & 255);

function paletteColour(index: number): number | undefined {
  if (index < 16) return namedColours[index];
  if (index >= 232) return 0x010101 * ((8 + 10 * (index - 232)) & 255);
  const levels = [36, 6, 1].map((weight) => Math.floor((index - 16) / weight) % 6);
  return rgb(levels.map((level) => level && 55 + 40 * level));
}

const switches: Record<number, Style> = {
  1: { isBold: true },
  4: { isUnderlined: true },
  7: { isReversed: true },
  22: { isBold: false },
  24: { isUnderlined: false },
  27: { isReversed: false },
  39: { ink: undefined },
  49: { paper: undefined },
};

/** The style after the parameters of `ESC [ ... m`. */
export function restyled(style: Style, parameters: string): Style {
  const codes = parameters.split(/[;:]/).map(Number);
  for (let code = codes.shift(); code !== undefined; code = codes.shift()) {
    const [group, digit] = [Math.floor(code / 10), code % 10];
    const part = group % 2 === 1 ? 'ink' : 'paper';
    if (code === 0) {
      style = plain;
    } else if (code === 38 || code === 48) {
      const colour = codes.shift() === 2 ? rgb(codes.splice(0, 3)) : paletteColour(codes.shift() ?? 0);
      style = { ...style, [part]: colour };
    } else if ([3, 4, 9, 10].includes(group) && digit < 8) {
      style = { ...style, [part]: paletteColour(group < 9 ? digit : digit + 8) };
    } else {
      style = { ...style, ...switches[code] };
    }
  }
  return style;
}

export function applyStyle({ style: css }: HTMLElement, style: Style): void {
  const colour = (value: number | undefined) => (value === undefined ? undefined : cssColour(value));
  const [ink, paper] = [colour(style.ink), colour(style.paper)];
  css.color = style.isReversed ? (paper ?? 'var(--machine-paper)') : (ink ?? '');
  css.backgroundColor = style.isReversed ? (ink ?? 'var(--machine-ink)') : (paper ?? '');
  if (style.isBold) css.fontWeight = 'bold';
  if (style.isUnderlined) css.textDecoration = 'underline';
}

export function cssColour(rgb: number): string {
  return `#${rgb.toString(16).padStart(6, '0')}`;
}
