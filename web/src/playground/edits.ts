// Listings as numbered lines, to be compared or merged.

interface Line {
  /** NaN for the rows above the first number. */
  number: number;
  /** With any unnumbered rows that follow it. */
  text: string;
}

function linesOf(listing: string): Line[] {
  return listing.split(/\n(?=[ \t]*\d)/).map((text) => ({ number: parseInt(text, 10), text }));
}

/**
 * The overlay that turns one listing into another. It leaves unchanged lines out, since text cannot give every
 * line's bytes back. Their rows stay as blanks, so that a message's row is the editor's.
 */
export function editsBetween(before: string, after: string): string {
  const old = new Map(linesOf(before).map(({ number, text }) => [number, text.trim()]));
  const rows = linesOf(after).map(({ number, text }) => {
    const isSame = old.get(number) === text.trim();
    old.delete(number);
    return isSame ? text.replace(/[^\n]/g, '') : text;
  });
  const deleted = [...old.keys()].filter((number) => !Number.isNaN(number));
  return [...rows, ...deleted, ''].join('\n');
}

/** The listing as it would be if those lines were typed over it. Any prose stays. */
export function merged(listing: string, typed: string[]): string {
  const lines = linesOf(listing.trimEnd()).filter(({ text }) => text !== '');
  for (const text of typed.map((line) => line.trimStart())) {
    const number = parseInt(text, 10);
    const at = lines.findLastIndex((line) => line.number <= number);
    const before = lines[at];
    // A blank row ends a line of an article.
    const [own = '', prose = ''] = before?.text.split(/(\n[ \t]*\n.*)/s) ?? [];
    const rows = before && before.number !== number ? [{ ...before, text: own }] : [];
    if (!/^\d+\s*$/.test(text)) rows.push({ number, text });
    const last = rows.at(-1);
    if (last) last.text += prose;
    else if (prose) rows.push({ number: NaN, text: prose.slice(1) });
    if (before) lines.splice(at, 1, ...rows);
    else lines.splice(Number.isNaN(lines[0]?.number) ? 1 : 0, 0, ...rows);
  }
  return lines.map(({ text }) => `${text}\n`).join('');
}
