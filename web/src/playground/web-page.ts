// The text of a saved web page. DOMParser's documents run no script and fetch nothing.
import type { NamedFile } from '../engine/api';

const unseen = 'head, script, style, template, noscript, select, svg, iframe, [hidden]';
const blocks = `address, article, aside, blockquote, br, caption, center, dd, div, dt, figure, footer, form, h1, h2, h3,
  h4, h5, h6, header, hr, li, listing, main, nav, ol, p, pre, section, table, textarea, tr, ul, xmp`;
const preformatted = 'pre, code, listing, plaintext, textarea, xmp, [style*="pre"]';

function parse(html: string): Document {
  return new DOMParser().parseFromString(html, 'text/html');
}

/** Enough to find tags in, whatever the encoding. */
function startOf(bytes: Uint8Array): string {
  return new TextDecoder()
    .decode(bytes.subarray(0, 4096))
    .replace(/[\0\uFFFD]/g, '')
    .trimStart();
}

export function isWebPage({ name, bytes }: NamedFile): boolean {
  const start = startOf(bytes);
  // A listing may have been saved as text under a page's name, and Markdown may start with any tag.
  if (/\.x?html?$/i.test(name)) return !/^\d/.test(start) || /<br/i.test(start);
  return !/\.(md|bin)$/i.test(name) && /^<pre|^(?=<).*<(!doctype html|html|body)/is.test(start);
}

/** As in a browser, a byte-order mark comes first, and a name that is not known counts for nothing. */
export function declaredEncoding({ bytes }: NamedFile): string | undefined {
  if ((bytes[0] ?? 0) >= 0xef) return undefined;
  const name = /<meta[^>]*charset\s*=\s*["']?([\w-]+)/i.exec(startOf(bytes))?.[1];
  try {
    return name && new TextDecoder(name).encoding;
  } catch {
    return undefined;
  }
}

/** Pages that were made by hand often have `IF A<B THEN` as it is, and a browser hides all up to the next `>`. */
function withBareSignsEscaped(html: string): string {
  if (/<(xmp|plaintext)/i.test(html)) return html;
  const closed = new Set(html.toLowerCase().match(/(?<=<\/)\w+/g));
  const mendRow = (row: string) =>
    row.replace(/<(?=([a-z]\w*)(.{0,256}))/gi, (sign, tag: string, rest: string, at: number) => {
      const name = tag.toLowerCase();
      const isQuoted = () => row.slice(Math.max(0, at - 256), at).split('"').length % 2 === 0;
      const isClosed = () => (isQuoted() ? rest.toLowerCase().includes(`</${name}`) : closed.has(name));
      const isTag =
        /^(br|hr|img|wbr|li|dd|dt|td|th|tr)$/.test(name) ||
        /^ +(?!then|and|or|goto)[a-z-]+=/i.test(rest) ||
        (rest.startsWith('>') && (isClosed() || (name === 'p' && !isQuoted())));
      return isTag ? sign : '&lt;';
    });
  return html
    .split(/(?<=\n|<br ?\/?>)/i)
    .map((row) => {
      const start = /^(?:\s|<[^<>]*>)*(?=\d)/.exec(row)?.[0].length;
      return start === undefined ? row : row.slice(0, start) + mendRow(row.slice(start));
    })
    .join('');
}

/** What a browser would show, except that blanks are all kept, as a string needs. */
export function textOfPage(html: string): string {
  const page = parse(withBareSignsEscaped(html));
  for (const element of page.querySelectorAll(unseen)) element.remove();
  let text = '';
  const walk = (node: Node, keepsRows: boolean): void => {
    if (node instanceof Text) text += keepsRows ? node.data : node.data.replace(/\s*\n\s*/g, ' ');
    if (!(node instanceof Element)) return;
    const edge = node.matches(blocks) ? '\n' : node.matches('td, th') ? ' ' : '';
    text += edge;
    for (const child of node.childNodes) walk(child, keepsRows || node.matches(preformatted));
    text += edge;
  };
  walk(page.documentElement, false);
  const rows = text.replaceAll('\u00A0', ' ').split('\n');
  return rows.flatMap((row) => (row.trim() ? `${row.trim()}\n` : [])).join('');
}
