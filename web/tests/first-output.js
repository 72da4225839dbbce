// For scripts/bench: the size of a written page, and how soon it shows its first output when opened from disk.
import assert from 'node:assert/strict';
import { mkdtempSync, rmSync, statSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';

import { launch, typein } from './harness.js';

const rounds = 5;
const firstWords = { skyscrapers: 'DIRECTIONS', skerry: 'SKERRY LIGHT' };

/** In a new profile each time, so that nothing has been compiled before. */
async function millisecondsToShow(browser, file, words) {
  const page = await browser.newPage();
  await page.goto(pathToFileURL(file).href, { waitUntil: 'commit' });
  const time = await page.waitForFunction(
    (wanted) => document.querySelector('.machine')?.textContent.includes(wanted) && performance.now(),
    words,
  );
  const milliseconds = await time.jsonValue();
  await page.close();
  return milliseconds;
}

const folder = mkdtempSync(join(tmpdir(), 'typein-'));
const browser = await launch();
console.log(`\nA written page, and the median of ${rounds} times to its first output`);
for (const [game, words] of Object.entries(firstWords)) {
  const file = join(folder, `${game}.html`);
  assert.equal(typein(folder, ['convert', game, file]).status, 0);
  const times = [];
  while (times.length < rounds) times.push(await millisecondsToShow(browser, file, words));
  const median = times.sort((a, b) => a - b)[(rounds - 1) / 2];
  console.log(`  ${game.padEnd(12)} ${(statSync(file).size / 1e6).toFixed(2)} MB  ${median.toFixed(0)} ms`);
}
await browser.close();
rmSync(folder, { recursive: true });
