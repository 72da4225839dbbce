// A .zip of files that are stored as they are. Browsers can deflate, but have no writer of archives.
import type { NamedFile } from '../engine/api';

function crc32(bytes: Uint8Array): number {
  let crc = ~0;
  for (const byte of bytes) {
    crc ^= byte;
    for (let bit = 0; bit < 8; bit++) crc = (crc >>> 1) ^ (crc & 1 ? 0xedb88320 : 0);
  }
  return ~crc;
}

const short = (value: number) => [value & 0xff, (value >>> 8) & 0xff];
const long = (value: number) => [...short(value), ...short(value >>> 16)];
const zeros = (count: number) => new Array<number>(count).fill(0);

const version = short(20);
const namesAreUtf8 = short(0x800);
const stored = short(0);
const startOf1980 = long(0x21_0000);

export function zip(files: NamedFile[]): Blob {
  const parts: Uint8Array[] = [];
  const directory: number[] = [];
  let offset = 0;
  for (const { name, bytes } of files) {
    const path = [...new TextEncoder().encode(name)];
    const sizes = [long(bytes.length), long(bytes.length), short(path.length), short(0)].flat();
    const fields = [version, namesAreUtf8, stored, startOf1980, long(crc32(bytes)), sizes].flat();
    const header = [long(0x04034b50), fields, path].flat();
    directory.push(...[long(0x02014b50), version, fields, zeros(10), long(offset), path].flat());
    parts.push(Uint8Array.from(header), bytes);
    offset += header.length + bytes.length;
  }
  const count = short(files.length);
  const end = [
    long(0x06054b50),
    zeros(4),
    count,
    count,
    long(directory.length),
    long(offset),
    zeros(2),
  ].flat();
  return new Blob([...parts, Uint8Array.from(directory), Uint8Array.from(end)] as BlobPart[]);
}
