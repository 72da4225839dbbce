// Paints frames, and lines of text, on canvases.
import { create } from '../common/dom';
import type { Frame, Pixels } from '../engine/api';
import { blocksOf } from './blocks';
import { cssColour } from './styles';

const font = "ui-monospace, 'DejaVu Sans Mono', Menlo, Consolas, monospace";

/** Width over height. A screen that has only cells fills a television. */
export function aspectOf({ pixels }: Frame): number {
  return pixels ? pixels.width / (pixels.height * pixels.tallness) : 4 / 3;
}

/** How many pixels or cells there are across, each of which should be as wide as the next. */
export function unitsAcross(frame: Frame): number {
  return frame.pixels?.width ?? frame.columns;
}

function sized(canvas: HTMLCanvasElement, width: number, height: number): CanvasRenderingContext2D {
  if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
  const context = canvas.getContext('2d');
  if (!context) throw new Error('this browser cannot draw on a canvas');
  context.imageSmoothingEnabled = false;
  return context;
}

const unscaled = create('canvas');

function paintPixels(context: CanvasRenderingContext2D, { width, height, rgba }: Pixels): void {
  sized(unscaled, width, height).putImageData(new ImageData(rgba, width, height), 0, 0);
  context.drawImage(unscaled, 0, 0, context.canvas.width, context.canvas.height);
}

function paintCells(context: CanvasRenderingContext2D, { columns, rows, inks, papers }: Frame): void {
  const [width, height] = [context.canvas.width / columns, context.canvas.height / rows.length];
  // A letter is 0.6 em wide, and is stretched to the cell as the machine's own were.
  const size = width / 0.6;
  const stretch = (0.8 * height) / size;
  Object.assign(context, { font: `${size}px ${font}`, textAlign: 'center', textBaseline: 'middle' });
  rows.forEach((text, row) => {
    Array.from(text).forEach((glyph, column) => {
      const x = (part: number) => Math.round((column + part) * width);
      const y = (part: number) => Math.round((row + part) * height);
      context.fillStyle = cssColour(papers[row * columns + column] ?? 0);
      context.fillRect(x(0), y(0), width, height);
      if (glyph === ' ') return;
      context.fillStyle = cssColour(inks[row * columns + column] ?? 0);
      const blocks = blocksOf(glyph);
      for (const [left, top, right, bottom] of blocks ?? [])
        context.fillRect(x(left), y(top), x(right) - x(left), y(bottom) - y(top));
      if (blocks) return;
      context.setTransform(1, 0, 0, stretch, x(0.5), y(0.5));
      context.fillText(glyph, 0, 0, width);
      context.resetTransform();
    });
  });
}

/** Makes the canvas at least that wide, with a whole number of its pixels for each of the machine's. */
export function paint(canvas: HTMLCanvasElement, frame: Frame, leastWidth: number): HTMLCanvasElement {
  const atLeast = (length: number, units: number) => units * Math.max(1, Math.ceil(length / units - 1e-6));
  const height = atLeast(leastWidth / aspectOf(frame), frame.pixels?.height ?? frame.rows.length);
  const context = sized(canvas, atLeast(leastWidth, unitsAcross(frame)), height);
  if (frame.pixels) paintPixels(context, frame.pixels);
  else paintCells(context, frame);
  return canvas;
}

/** With its border, and in its true shape. */
export function framedPicture(frame: Frame): HTMLCanvasElement {
  const picture = paint(create('canvas'), frame, 768);
  const [width, height] = [picture.width, Math.round(picture.width / aspectOf(frame))];
  const margin = Math.round(width / 16);
  const context = sized(create('canvas'), width + 2 * margin, height + 2 * margin);
  context.fillStyle = cssColour(frame.border);
  context.fillRect(0, 0, context.canvas.width, context.canvas.height);
  context.imageSmoothingEnabled = height !== picture.height;
  context.drawImage(picture, margin, margin, width, height);
  return context.canvas;
}

/** The last of the lines, as a terminal would show them. */
export function frameOfLines(lines: string[]): Frame {
  const [columns, height, ink, paper] = [80, 25, 0xe4e2d8, 0x101210];
  const folded = lines
    .flatMap((line) => line.match(new RegExp(`.{1,${columns}}`, 'gu')) ?? [''])
    .slice(-height);
  const rows = Array.from({ length: height }, (_, row) => {
    const text = folded[row] ?? '';
    return text + ' '.repeat(columns - Array.from(text).length);
  });
  const filled = (colour: number) => new Uint32Array(columns * height).fill(colour);
  return { columns, rows, inks: filled(ink), papers: filled(paper), border: paper };
}

export function toPng(canvas: HTMLCanvasElement): Promise<Blob> {
  return new Promise((resolve, reject) => {
    canvas.toBlob((blob) =>
      blob ? resolve(blob) : reject(new Error('this browser cannot make a PNG picture')),
    );
  });
}
