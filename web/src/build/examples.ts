// Puts the shipped programs in the playground's folder.
import { cp, readdir, readFile, writeFile } from 'node:fs/promises';
import { join, parse } from 'node:path';

import type { Catalogue, Example } from '../playground/catalogue';

const errata = [
  { name: 'panks-errata.bas', description: "Paul Panks's adventure shell", path: 'panks/errata.bas' },
];

/** The files beside a program that it names in a string, other than sources and documents. */
async function loadedFiles(programs: string, folder: string, path: string): Promise<string[]> {
  const listing = await readFile(join(programs, path), 'utf8');
  return (await readdir(join(programs, folder)))
    .filter((file) => !/\.(asm|md|transcript|txt)$/.test(file) && listing.includes(`"${parse(file).name}"`))
    .map((file) => `${folder}/${file}`)
    .filter((file) => file !== path);
}

export async function writeExamples(programs: string, site: string): Promise<void> {
  const rows = await readFile(join(programs, 'catalogue.inc'), 'utf8');
  const examples: Example[] = [];
  for (const [, row = ''] of rows.matchAll(/^\{(.*)\},$/gm)) {
    const [folder, name, description] = JSON.parse(`[${row}]`) as [string, string, string];
    const path = `${folder}/${name}.bas`;
    examples.push({ name, description, path, files: await loadedFiles(programs, folder, path) });
  }
  const paths = [
    ...examples.flatMap(({ path, files }) => [path, ...files]),
    ...errata.map(({ path }) => path),
  ];
  for (const path of new Set(paths)) await cp(join(programs, path), join(site, 'examples', path));
  const catalogue: Catalogue = { examples, errata };
  await writeFile(join(site, 'examples/catalogue.json'), JSON.stringify(catalogue));
}
