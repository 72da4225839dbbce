// What the browser tests share: Chromium, a web server, the native command and scratch folders.
import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { createServer } from 'node:http';
import { tmpdir } from 'node:os';
import { delimiter, extname, join, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';

import { chromium } from 'playwright-core';

export const root = fileURLToPath(new URL('../..', import.meta.url));
export const built = resolve(process.env.TYPEIN_WEB ?? join(root, 'build-web'));
export const shared = resolve(process.env.TYPEIN_SHARED ?? join(root, '../shared'));
const command = resolve(process.env.TYPEIN ?? join(root, 'build/typein'));

/** The options of a test that reads published listings. */
export const needsShared = { skip: !existsSync(shared) && process.env.CI !== 'true' && 'needs ../shared' };

export const desktop = { viewport: { width: 1280, height: 800 } };
export const phone = {
  viewport: { width: 375, height: 667 },
  deviceScaleFactor: 2,
  hasTouch: true,
  isMobile: true,
};

export function launch() {
  const executablePath = process.env.PATH.split(delimiter)
    .map((folder) => join(folder, 'chromium'))
    .find(existsSync);
  assert.ok(executablePath, 'chromium is not on PATH');
  const args = ['gpu', 'quic', 'background-networking', 'component-update', 'sync'].map(
    (feature) => `--disable-${feature}`,
  );
  return chromium.launch({ executablePath, args });
}

/**
 * A page with an empty store, for as long as the test lasts. The test fails if the page throws, or asks for
 * anything that is not on this computer.
 */
export async function newPage(t, browser, device = desktop) {
  const context = await browser.newContext(device);
  context.setDefaultTimeout(60_000);
  const faults = [];
  await context.route(
    ({ protocol, hostname }) => protocol.startsWith('http') && hostname !== '127.0.0.1',
    (route) => {
      faults.push(`a request for ${route.request().url()}`);
      return route.abort();
    },
  );
  context.on('weberror', (fault) => faults.push(fault.error().stack));
  t.after(async () => {
    await context.close();
    assert.deepEqual(faults, []);
  });
  return context.newPage();
}

const mediaTypes = {
  '.html': 'text/html',
  '.js': 'text/javascript',
  '.css': 'text/css',
  '.json': 'application/json',
  '.svg': 'image/svg+xml',
  '.wasm': 'application/wasm',
};

/** Serves a folder as any static host would. Gives its `url`, which ends in a slash, and `close()`. */
export async function serve(folder) {
  const server = createServer(async (request, response) => {
    const { pathname } = new URL(request.url, 'http://127.0.0.1');
    const path = join(folder, join('/', decodeURIComponent(pathname)).replace(/\/$/, '/index.html'));
    try {
      const body = await readFile(path);
      response
        .writeHead(200, { 'Content-Type': mediaTypes[extname(path)] ?? 'application/octet-stream' })
        .end(body);
    } catch {
      response.writeHead(404).end();
    }
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return {
    url: `http://127.0.0.1:${server.address().port}/`,
    close() {
      server.closeAllConnections();
      server.close();
    },
  };
}

/** A folder that holds the given files, by name, until the test ends. */
export function scratch(t, files = {}) {
  const folder = mkdtempSync(join(tmpdir(), 'typein-'));
  t.after(() => rmSync(folder, { recursive: true }));
  for (const [name, contents] of Object.entries(files)) writeFileSync(join(folder, name), contents);
  return folder;
}

/** Runs the native command in a scratch folder, and gives its `status`, `stdout` and `stderr`. */
export function typein(folder, args, input = '') {
  const env = {
    ...process.env,
    XDG_STATE_HOME: join(folder, '.state'),
    TYPEIN_PLAYER: join(built, 'player.html'),
  };
  const result = spawnSync(command, args, { cwd: folder, env, input, encoding: 'utf8' });
  assert.ifError(result.error);
  return result;
}

/** Waits until a machine's view has shown the text, in its scrolling lines or on its screen. */
export function shown(page, text) {
  return page
    .locator('.machine-log, .machine-screen-text')
    .filter({ hasText: text })
    .first()
    .waitFor({ state: 'attached' });
}

/** Types a line once the machine asks for one. */
export async function answer(page, line) {
  await page.locator('.machine[data-state=input], .machine[data-state=prompt]').waitFor();
  await page.keyboard.type(line);
  await page.keyboard.press('Enter');
}
