// The Skills view, the status bar and the Testing view say what is wrong, and where to go from there.
import assert from 'node:assert/strict';
import { mkdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { after, afterEach, before, test } from 'node:test';
import { actionsOn, skill } from './actions.mjs';
import { openWorkbench } from './workbench.mjs';

const mail = '.claude/skills/mail/SKILL.md';
const requests = [['tidy my inbox', true], ['sort the calendar', true], ['a joke', false]];
let page, project, configure, close;
const { command, eventually, find, goTo, open, see, shoot, shown } = actionsOn(() => page);

const rows = '.customview-tree .monaco-list-row';
const testRow = '.test-explorer .monaco-list-row';
const status = '[id="skillsp.skillsp.skillsp.status"]';
const gone = (selector, text) => find(selector, text).waitFor({ state: 'hidden' });

/** The tooltip of what the mouse is on may cover a row. */
async function pointAt(row) {
  await page.mouse.move(700, 10);
  await find(rows, row).hover();
}

async function press(row, button) {
  await pointAt(row);
  await find(rows, row).locator(`[aria-label^="${button}"]`).click();
}

before(async () => {
  ({ page, project, configure, close } = await openWorkbench({
    [mail]: skill('mail', 'Sorts the inbox. Use when asked to tidy mail.'),
    '.claude/skills/mail/evals/trigger.json': JSON.stringify(requests.map(([query, should]) => ({ query, should_trigger: should })), null, 1),
    '.claude/skills/calendar/SKILL.md': skill('calendar', 'Plans the calendar. Use when asked about a calendar.'),
    '.claude/skills/diary/SKILL.md': skill('diary', 'Keeps a diary. Use when asked about the day.'),
    '.claude/settings.json': '{"skillOverrides": {"diary": "off"}}',
    'bar/.claude-plugin/plugin.json': '{"name": "bar"}',
    'bar/skills/tea/SKILL.md': skill('tea', 'Makes tea. Use when asked for a cup.'),
    'bar/agents/waiter.md': skill('waiter', 'Serves.'),
    'garden/.claude-plugin/plugin.json': '{"name": "garden", "author":',
    'garden/skills/roses/SKILL.md': skill('roses', 'Prunes roses. Use when asked about flowers.'),
  }, mail, { example: false, trusted: true }));
  await see(status, 'Claude Code: listed');
  await find('.pane-header', 'office').click();
  await find('.pane-header', 'Skills').click();
});
afterEach((t) => shoot(`verdicts-${t.name}`));
after(() => close?.());

test("a plugin's row has the audit, on hover and in its menu", async () => {
  await press('bar', 'Audit This Plugin');
  await shown('h2', 'bar (plugin)');
  await pointAt('garden');
  await find(rows, 'garden').click({ button: 'right' });
  await find('.monaco-menu .action-item', 'Audit This Plugin').hover();
  await page.keyboard.press('Enter');
  await shown('h2', 'garden (plugin)');
  await pointAt('bar');
  await find(rows, 'bar').click({ position: { x: 60, y: 10 } });
  await press('waiter', 'Explain');
  await shown('h2', 'the subagent bar:waiter');
});

test('the verdict stays while a page has the focus, and follows a change', async () => {
  await find('.tab', 'Explanation').click();
  await page.locator('.editor-group-container.active .tab.active', { hasText: 'Explanation' }).waitFor();
  await gone('.statusbar-item', 'Ln 1');
  mkdirSync(join(project, '.codex'));
  await see(status, 'Codex: skipped');
});

test('the status bar, the row and the explanation agree on a runtime in use', async () => {
  await see(status, 'Codex: skipped · Claude Code: listed');
  await page.locator(`${status} .codicon-circle-slash`).waitFor();
  await find(`${rows}:has(.codicon-circle-slash)`, 'mail').filter({ hasText: 'skipped in Codex' }).waitFor();
  await page.locator(status).click();
  await shown('h2', 'Codex: mail is skipped');
  await shoot('verdicts-in-use');
  rmSync(join(project, '.codex'), { recursive: true });
  await gone(status, 'Codex');
});

test('the filter keeps the causes', async () => {
  await command('skillsp: Show Only Skills That Are Not Listed');
  await gone(rows, 'calendar');
  await see(rows, 'diary');
  await find(rows, 'settings.json').filter({ hasText: 'the cause of 1 not listed' }).waitFor();
  await command('View: Close All Editors');
  await gone(status, 'listed');
  await pointAt('plugin.json');
  await find(rows, 'plugin.json').click();
  await see('.view-line', '"author"');
});

test('a ranked test shows its rank first, a miss has a mark, and the skill has a count', async () => {
  await page.locator('.activitybar [aria-label^="Testing"]').first().click();
  await see(testRow, '.claude/skills');
  await command('Test: Run All Tests');
  await find(testRow, '⚠ 2 of 3 as expected, by words').click();
  await page.keyboard.press('ArrowRight');
  await see(testRow, 'a joke');
  const labels = (await page.locator(testRow).allInnerTexts()).slice(1).map((text) => text.replace(/by words.*/s, '').trim());
  assert.deepEqual(labels, ['rank 1 · tidy my inbox', '⚠ rank 2 · sort the calendar', 'no match · Not for: a joke']);
  await shoot('verdicts-ranks');
  await open(mail, 'Sorts the inbox');
  await goTo(3, 14);
  await page.keyboard.type('Now ');
  await gone(testRow, 'rank');
  await gone(testRow, 'as expected');
  await see(testRow, 'sort the calendar');
});

test('a run without a server leaves nothing in the file, and leads to the setting', async () => {
  await open('evals/trigger.json', 'tidy my inbox');
  configure({ 'skillsp.path': join(project, 'absent') });
  await see(status, 'skillsp: stopped');
  await command('Test: Run All Tests');
  await find('.notification-toast .monaco-button', 'Open Setting').click();
  const field = page.locator('.settings-editor input[aria-label="skillsp.path"]');
  await eventually('the setting is shown', async () => (await field.inputValue()) === join(project, 'absent'));
  await shoot('verdicts-setting');
  configure({});
  await see(testRow, '.claude/skills');
  await open('evals/trigger.json', 'tidy my inbox');
  await see('.codelens-decoration', 'By words: rank 1');
  assert.doesNotMatch(await page.locator('.editor-group-container').first().innerText(), /running/);
});
