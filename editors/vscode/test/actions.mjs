// What a user does and sees in the editor.
import assert from 'node:assert/strict';
import { join } from 'node:path';
import { patience, top } from './workbench.mjs';

// The editor draws spaces as other characters.
export const words = (text) => new RegExp(text.replaceAll(/[.()[\]+$]/g, '\\$&').replaceAll(' ', '\\s+'));

export const skill = (name, description, body = 'Do it.\n') => `---\nname: ${name}\ndescription: ${description}\n---\n${body}`;

export const crlf = (text) => text.replaceAll('\n', '\r\n');

/** Takes a function, since a test's page opens only in its `before` hook. */
export function actionsOn(page) {
  const shoot = (name) => page().screenshot({ path: join(top, 'dist/screenshots', `${name.replaceAll(/\W+/g, '-')}.png`) });
  const find = (selector, text) => page().locator(selector).filter({ hasText: words(text) }).filter({ visible: true }).first();
  const see = (selector, text) => find(selector, text).waitFor();

  async function quickly(typed, row) {
    await page().keyboard.press('F1');
    await page().locator('.quick-input-box input').fill(typed);
    await find('.quick-input-list .monaco-list-row', row).click();
  }
  const command = (title) => quickly(`>${title}`, title);

  async function goTo(line, column) {
    await quickly(`:${line}:${column}`, `line ${line}`);
    // A key that comes before the editor has drawn the move can be lost.
    await see('.statusbar-item', `Ln ${line}, Col ${column}`);
  }

  async function open(path, text) {
    await page().keyboard.press('Escape');
    await quickly(path, path.split('/').at(-1));
    await see('.view-line', text);
  }

  async function eventually(what, holds) {
    for (const deadline = Date.now() + patience; !(await holds()); ) {
      assert.ok(Date.now() < deadline, what);
      await page().waitForTimeout(100);
    }
  }

  /** Waits for a visible page in which a selector has a text, and returns its frame. */
  async function shown(selector, text) {
    let found;
    const holds = async (frame) =>
      frame.parentFrame()?.parentFrame() && (await frame.locator(selector).filter({ hasText: words(text) }).count()) > 0 &&
      (await (await frame.parentFrame().frameElement()).isVisible());
    await eventually(`a page has ${text} in ${selector}`, async () => {
      for (const frame of page().frames()) if (await holds(frame).catch(() => false)) found = frame;
      return found;
    });
    return found;
  }

  async function rename(name) {
    await page().keyboard.press('F2');
    await page().locator('.rename-input:focus').fill(name);
    await page().keyboard.press('Enter');
  }

  /** Answers a step of a form. */
  async function enter(prompt, text) {
    await see('.quick-input-message', prompt);
    await page().locator('.quick-input-box input').fill(text);
    await page().keyboard.press('Enter');
  }
  return { command, enter, eventually, find, goTo, open, quickly, rename, see, shoot, shown };
}
