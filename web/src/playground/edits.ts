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
