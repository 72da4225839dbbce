// The interpreter counts bytes of UTF-8, and a page counts UTF-16 units.
import type { Span } from './api';

export function byteOffset(text: string, offset: number): number {
  return new TextEncoder().encode(text.slice(0, offset)).length;
}

/** The same spans of the text, which counted bytes, in units. */
export function inUnits<Found extends Span>(text: string, spans: Found[]): Found[] {
  const bytes = new TextEncoder().encode(text);
  const units = new Uint32Array(bytes.length + 1);
  let count = 0;
  bytes.forEach((byte, index) => {
    // A character's units all count at its first byte.
    if (byte < 0x80 || byte >= 0xc0) count += byte >= 0xf0 ? 2 : 1;
    units[index + 1] = count;
  });
  return spans.map((span) => ({ ...span, from: units[span.from] ?? count, to: units[span.to] ?? count }));
}
