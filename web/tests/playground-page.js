// The playground, as a person works it.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { after, before } from 'node:test';

import { built, launch, newPage, serve } from './harness.js';

/** Gives `visit(t, { fragment, device, prepare })`, for one file's tests, which share a browser and a server. */
export function usePlayground() {
  let browser, server;
  before(async () => {
    // It is served from a folder below the top, which only relative paths survive.
    [browser, server] = await Promise.all([launch(), serve(built)]);
  });
  after(async () => {
    await browser.close();
    server.close();
  });
  return async (t, { fragment = '', device, prepare } = {}) => {
    const page = await newPage(t, browser, device);
    await prepare?.(page);
    await page.goto(`${server.url}playground/${fragment}`);
    await ready(page);
    return page;
  };
}

export function ready(page) {
  return page.waitForFunction(() => document.title !== 'typein' || document.querySelector('[role=alert]'));
}

export const editor = (page) => page.getByRole('textbox', { name: 'Listing' });
export const button = (scope, name) => scope.getByRole('button', { name, exact: true });
export const dialog = (page) => page.getByRole('dialog').last();
export const noticed = (page, text) => page.locator('.notice p').filter({ hasText: text }).waitFor();
export const inState = (page, state) => page.locator(`.machine[data-state=${state}]`).waitFor();
export const opened = (page, name) =>
  page.waitForFunction((title) => document.title === title, `${name} · typein`);

export async function listing(page) {
  return (await page.locator('.cm-line').allTextContents()).join('\n');
}

export async function write(page, text) {
  await editor(page).click();
  await page.keyboard.press('Control+a');
  await page.keyboard.insertText(text);
}

/** Takes the choice whose label starts so, in the dialog that a button opens. */
export async function choose(page, opener, label) {
  await button(page, opener).click();
  await dialog(page)
    .getByRole('button')
    .filter({ hasText: new RegExp(`^${label}`) })
    .first()
    .click();
}

async function pick(page, opener, label, files) {
  const [chooser] = await Promise.all([page.waitForEvent('filechooser'), choose(page, opener, label)]);
  await chooser.setFiles(
    Object.entries(files).map(([name, contents]) => ({ name, mimeType: '', buffer: Buffer.from(contents) })),
  );
}

/** These take the files' contents, by name. */
export const open = (page, files) => pick(page, 'Open', 'A file', files);
export const add = (page, files) => pick(page, 'Add…', 'Files', files);

/** Gives the `name` and `bytes` of what an action downloads. */
export async function downloaded(page, action) {
  const [download] = await Promise.all([page.waitForEvent('download'), action()]);
  return { name: download.suggestedFilename(), bytes: readFileSync(await download.path()) };
}

export const contents = (...path) => readFileSync(join(...path));
