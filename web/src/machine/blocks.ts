// The shapes of Unicode's block graphics. Few fonts have them all, and fewer make them meet.

/** Left, top, right and bottom, as fractions of a cell. */
export type Rectangle = readonly [number, number, number, number];

const across = (from: number, to: number): Rectangle => [from / 8, 0, to / 8, 1];
const down = (from: number, to: number): Rectangle => [0, from / 8, 1, to / 8];

/** The parts of a grid two wide whose bits are set, from the top left. */
function grid(bits: number, rows: number): Rectangle[] {
  return Array.from({ length: 2 * rows }, (_, part): Rectangle => {
    const [column, row] = [part & 1, part >> 1];
    return [column / 2, row / rows, (column + 1) / 2, (row + 1) / rows];
  }).filter((_, part) => bits & (1 << part));
}

const shapes = new Map<string, Rectangle[]>();
const define = (code: number, ...parts: Rectangle[]) => shapes.set(String.fromCodePoint(code), parts);

for (let eighths = 1; eighths < 8; eighths++) {
  define(0x2580 + eighths, down(8 - eighths, 8));
  define(0x2590 - eighths, across(0, eighths));
}
for (let eighth = 1; eighth < 7; eighth++) {
  define(0x1fb6f + eighth, across(eighth, eighth + 1));
  define(0x1fb75 + eighth, down(eighth, eighth + 1));
}
[2, 3, 5, 6, 7].forEach((eighths, index) => {
  define(0x1fb82 + index, down(0, eighths));
  define(0x1fb87 + index, across(8 - eighths, 8));
});
define(0x2594, down(0, 1));
define(0x2595, across(7, 8));
define(0x1fb7c, across(0, 1), down(7, 8));
define(0x1fb7d, across(0, 1), down(0, 1));
define(0x1fb7e, across(7, 8), down(0, 1));
define(0x1fb7f, across(7, 8), down(7, 8));
Array.from('▘▝▀▖▌▞▛▗▚▐▜▄▙▟█').forEach((glyph, index) => shapes.set(glyph, grid(index + 1, 2)));
// The sextants leave out the two that are half blocks.
Array.from({ length: 62 }, (_, index) => index + 1)
  .filter((bits) => bits !== 0b010101 && bits !== 0b101010)
  .forEach((bits, index) => define(0x1fb00 + index, ...grid(bits, 3)));

export function blocksOf(glyph: string): Rectangle[] | undefined {
  return shapes.get(glyph);
}

/** A CSS background that paints the rectangles in the text's colour. */
export function blockBackground(parts: Rectangle[]): string {
  // A percentage places a layer within the room that it leaves.
  const place = (from: number, to: number) => (from === 0 ? 0 : (100 * from) / (1 - to + from));
  const layer = ([left, top, right, bottom]: Rectangle) =>
    `linear-gradient(currentColor 0 0) ${place(left, right)}% ${place(top, bottom)}% / ` +
    `${100 * (right - left)}% ${100 * (bottom - top)}% no-repeat`;
  return parts.map(layer).join();
}
