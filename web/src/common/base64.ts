// Recent browsers have their own. Those are many times faster, which shows in how soon a written page starts,
// and in how long the page stands still when a program writes a large file.
const builtIn = Uint8Array as {
  fromBase64?: (text: string) => Uint8Array<ArrayBuffer>;
  prototype: { toBase64?: (this: Uint8Array) => string };
};

export function toBase64(bytes: Uint8Array): string {
  if (builtIn.prototype.toBase64) return builtIn.prototype.toBase64.call(bytes);
  return btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(''));
}

export function fromBase64(text: string): Uint8Array<ArrayBuffer> {
  if (builtIn.fromBase64) return builtIn.fromBase64(text);
  const binary = atob(text);
  return new Uint8Array(binary.length).map((_, index) => binary.charCodeAt(index));
}
