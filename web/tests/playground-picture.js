// Makes docs/playground.png, for the README:
//
//   node web/tests/playground-picture.js
import { join } from 'node:path';

import { built, launch, root, serve, shown } from './harness.js';

const [browser, server] = await Promise.all([launch(), serve(join(built, 'playground'))]);
try {
  const page = await browser.newPage({ viewport: { width: 1280, height: 760 } });
  await page.goto(server.url);
  await page.locator('.keyword').first().waitFor();
  await page.getByLabel('Speed').selectOption('max');
  await shown(page, 't y p e i n');
  await page.getByLabel('Speed').selectOption('auto');
  await page.locator('.keyword', { hasText: 'PLOT' }).first().click();
  await page.getByLabel('Keyword help').filter({ hasText: 'PLOT' }).waitFor();
  await page.mouse.move(0, 0);
  await page.screenshot({ path: join(root, 'docs/playground.png') });
} finally {
  await browser.close();
  server.close();
}
