// A file that is opened without a folder.
import assert from 'node:assert/strict';
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { after, afterEach, before, test } from 'node:test';
import { actionsOn, skill } from './actions.mjs';
import { openWorkbench } from './workbench.mjs';

const crlf = (name, description) => skill(name, description).replaceAll('\n', '\r\n');
const first = 'bar/skills/tea/SKILL.md';
const pickRow = '.quick-input-list .monaco-list-row';
let page, project, close;
const { command, enter, eventually, find, see, shoot, shown } = actionsOn(() => page);

before(async () => {
  ({ page, project, close } = await openWorkbench({
    [first]: crlf('tea', 'Makes tea. Use when asked for a cup.'),
    'bar/skills/tea/evals/trigger.json': '[{"query": "a cup of tea", "should_trigger": true}]',
    'bar/.claude-plugin/plugin.json': '{"name": "bar"}',
    'garden/skills/roses/SKILL.md': crlf('roses', 'Prunes roses. Use when asked about flowers.'),
    'garden/.claude-plugin/plugin.json': '{"name": "garden"}',
  }, first, { example: false, lone: true, trusted: true }));
  await see('.statusbar-item', 'Claude Code: listed');
});
afterEach((t) => shoot(`lone-${t.name}`));
after(() => close?.());

test("the Skills view has the file's repository", async () => {
  await command('Focus on Skills View');
  await see('.customview-tree .monaco-list-row.selected', 'tea');
  await see('.customview-tree .monaco-list-row', 'garden');
});

test('the pages, with a chosen plugin', async () => {
  for (const [title, selector, text] of [
    ['Explain This Skill', 'h2', 'bar:tea is not installed, and would be listed'],
    ['Audit This Skill', 'header', 'tea/SKILL.md'],
    ['Open Summary Preview', '[aria-current]', 'Makes tea'],
  ]) {
    await command(`skillsp: ${title}`);
    await shown(selector, text);
  }
  await command('skillsp: Choose Plugins to Treat as Installed');
  await find(pickRow, 'garden').click();
  await find('.quick-input-widget .monaco-button', 'OK').click();
  await shown('li', 'Prunes roses');
});

test('the Testing view', async () => {
  await page.locator('.activitybar [aria-label^="Testing"]').first().click();
  await see('.test-explorer .monaco-list-row', 'bar/skills');
  await command('Test: Run All Tests');
  await find('.test-explorer .monaco-list-row[aria-label*="Skipped"]', 'bar/skills').waitFor();
});

test('a new skill goes into the repository, with its line ends', async () => {
  await command('skillsp: New Skill');
  await find(pickRow, 'claude-code').click();
  await enter('Name', 'plan');
  await enter('What the skill does', 'Plans a week. Use when asked to plan.');
  await see('.codelens-decoration', 'listed as plan');
  const made = join(project, '.claude/skills/plan/SKILL.md');
  await eventually('it is saved', () => existsSync(made) && readFileSync(made, 'utf8').includes('\n'));
  assert.doesNotMatch(readFileSync(made, 'utf8'), /[^\r]\n/);
});
