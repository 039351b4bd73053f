// Uses the extension as an author would. It leaves screenshots in dist/screenshots.
import assert from 'node:assert/strict';
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { after, afterEach, before, test } from 'node:test';
import { openWorkbench, top } from './workbench.mjs';

const broken = '.sid-code/skills/my-skill/SKILL.md';
const source = '---\nname: My Skill\ndescription: Files receipts. Use when asked to tidy expenses.\n---\n\nFollow [the guide](guide.md#limits).\n';
let page, project, close;

before(async () => {
  ({ page, project, close } = await openWorkbench({
    [broken]: source,
    '.sid-code/skills/my-skill/guide.md': '# Guide\n\n## Limits\n',
    '.vscode/settings.json': '{"skillsp.path": "/bin/false"}', // has to be ignored
  }, broken));
});
afterEach((t) => shoot(t.name.replaceAll(/\W+/g, '-')));
after(() => close?.());

const shoot = (name) => page.screenshot({ path: join(top, 'dist/screenshots', `${name}.png`) });
// The editor draws spaces as other characters.
const words = (text) => new RegExp(text.replaceAll(/[.()[\]+$]/g, '\\$&').replaceAll(' ', '\\s+'));
const find = (selector, text) => page.locator(selector).filter({ hasText: words(text) }).filter({ visible: true }).first();
const see = (selector, text) => find(selector, text).waitFor();

async function quickly(typed, row) {
  await page.keyboard.press('F1');
  await page.locator('.quick-input-box input').fill(typed);
  await find('.quick-input-list .monaco-list-row', row).click();
}
const command = (title) => quickly(`>${title}`, title);

async function goTo(line, column) {
  await quickly(`:${line}:${column}`, `line ${line}`);
}

async function eventually(what, holds) {
  for (let tries = 0; !holds(); tries++) {
    assert.ok(tries < 300, what);
    await page.waitForTimeout(100);
  }
}

test('the diagnostic and the status', async () => {
  await find('.monaco-dialog-box .monaco-button', 'No, I don').click(); // it works without trust
  await see('.statusbar-item', 'sid-code: skipped');
  await see('.codelens-decoration', 'sid-code: skipped');
  await goTo(2, 9);
  await command('Show or Focus Hover');
  await see('.monaco-hover', 'skillsp(name-invalid)');
  await see('.monaco-hover', 'sid-code will skip this skill');
});

test('the name fix', async () => {
  await page.keyboard.press('Escape');
  await command('Quick Fix');
  await see('.action-widget .monaco-list-row.focused', 'Change the name to my-skill');
  await page.keyboard.press('Enter');
  await see('.view-line', 'name: my-skill');
  await see('.statusbar-item', 'sid-code: listed');
});

test('fix all, after a restart', async () => {
  await page.keyboard.press('Control+z');
  await see('.statusbar-item', 'sid-code: skipped');
  await command('skillsp: Restart Server');
  await page.waitForTimeout(1000);
  await command('skillsp: Fix All in This File');
  await see('.statusbar-item', 'sid-code: listed');
  await page.keyboard.press('Control+s');
  await eventually('the fix is saved', () => readFileSync(join(project, broken), 'utf8') === source.replace('My Skill', 'my-skill'));
});

test('a hover', async () => {
  await goTo(3, 20);
  await command('Show or Focus Hover');
  await see('.monaco-hover', 'sid-code shows the model');
});

test('a rename', async () => {
  await page.keyboard.press('Escape');
  await goTo(2, 9);
  await page.keyboard.press('F2');
  await page.locator('.rename-input').fill('receipts');
  await page.keyboard.press('Enter');
  await eventually('the folder is renamed', () => existsSync(join(project, '.sid-code/skills/receipts/SKILL.md')));
  await see('.codelens-decoration', 'listed as receipts');
  await page.keyboard.press('Control+s');
});

test('a definition', async () => {
  await goTo(6, 22);
  await page.keyboard.press('F12');
  await see('.tab.active', 'guide.md');
  await see('.statusbar-item', 'Ln 3, Col 1');
});

test('the Skills view', async () => {
  await command('View: Close All Editors');
  await find('.pane-header', 'office').click();
  await command('Focus on Skills View');
  const row = (level, text) => find(`.monaco-list-row[aria-level="${level}"]`, text);
  await row(1, 'OpenCode').waitFor();
  await row(2, 'listed').waitFor();
  await row(4, 'shadowed · .opencode/skill').waitFor();
  await row(3, '.opencode/skills').click();
  await see('.statusbar-item', 'OpenCode: listed');
});

test('the preview follows the typing', async () => {
  await command('skillsp: Open Summary Preview to the Side');
  const preview = '[data-mode-id="skillsp-report"] .view-line';
  await see(preview, '== OpenCode');
  await command('View: Focus First Editor Group');
  await goTo(3, 20);
  await page.keyboard.type('new ');
  await see(preview, 'Sorts new mail');
  await goTo(3, 75);
  await command('Show or Focus Hover');
  await see('.monaco-hover', 'skillsp(text-lost)');
  await shoot('light');
  await page.emulateMedia({ colorScheme: 'dark' });
  await page.locator('.monaco-workbench.vs-dark').waitFor();
  await page.waitForTimeout(1000);
  await shoot('dark');
});

test('a lens explains', async () => {
  await page.keyboard.press('Escape');
  await find('.codelens-decoration a', 'OpenCode: listed').click();
  await see('[data-mode-id="skillsp-report"] .view-line', 'OpenCode: mail is listed');
});

test('a new skill', async () => {
  await command('skillsp: New Skill');
  await find('.quick-input-list .monaco-list-row', 'nexent').click();
  for (const [prompt, answer] of [['Name', 'plan'], ['What the skill does', 'Plans a week. Use when asked to plan.']]) {
    await see('.quick-input-message', prompt);
    await page.locator('.quick-input-box input').fill(answer);
    await page.keyboard.press('Enter');
  }
  await see('.statusbar-item', 'Nexent: listed');
  await eventually('the files are saved', () => readFileSync(join(project, 'skills/plan/examples.md'), 'utf8').startsWith('# Examples'));
});
