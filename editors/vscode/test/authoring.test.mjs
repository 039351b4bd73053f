// The first minutes of a new skill, subagent or plugin: New Skill, templates, completion, hover and the fix of a name.
import assert from 'node:assert/strict';
import { after, afterEach, before, test } from 'node:test';
import { actionsOn, skill } from './actions.mjs';
import { diskOf } from './disk.mjs';
import { openWorkbench } from './workbench.mjs';

let page, project, configure, close;
const { command, enter, eventually, find, goTo, open, quickly, see, shoot } = actionsOn(() => page);
const { onDisk, read } = diskOf(() => project, eventually);
const suggestions = '.suggest-widget.visible .monaco-list-row';
const sorter = (name) => ({
  [`.claude/skills/${name}/SKILL.md`]: skill(name, 'Sorts the post. Use when letters arrive.', 'Sort it.\n'),
  'CLAUDE.md': `Run /${name} each day.\n`,
});

/** Saves the open file until it has a text. */
const saved = (path, text) =>
  eventually(`${path} has ${text}`, async () => {
    await page.keyboard.press('Control+s');
    return read(path).includes(text);
  });

const appears = (selector, text) => find(selector, text).waitFor({ timeout: 5000 }).then(() => true, () => false);

async function fixName(title) {
  await goTo(2, 9);
  // New diagnostics cancel the request for the menu, and the light bulb may not come until the cursor moves again.
  await eventually(`the menu starts with ${title}`, async () => {
    await page.keyboard.press('Escape');
    await page.keyboard.press('Control+.');
    return appears('.action-widget .monaco-list-row.focused', title);
  });
  await shoot('authoring-fixes');
  await page.keyboard.press('Enter');
}

before(async () => {
  ({ page, project, configure, close } = await openWorkbench({
    ...sorter('Post_Sorter'),
    '.claude/skills/Rice/SKILL.md': skill('Rice', 'Cooks rice. Use when asked for a bowl.', 'It is mounted at /Rice today.\n'),
    '.claude/skills/fresh/SKILL.md': '',
    '.claude-plugin/marketplace.json': '{"name": "shop", "owner": {"name": "Shop"}, "plugins": [\n{"name": "kit", "source": "./plugins/kit"},\n{\n\n"name": "pot"}]}\n',
    'plugins/pot/.claude-plugin/plugin.json': '{"name": "pot"}\n',
    'plugins/kit/.claude-plugin/plugin.json': '{"name": "kit", "agents": "./agents/waiter.md"}\n',
    'plugins/kit/skills/tea/SKILL.md': skill('tea', 'Makes tea. Use when asked for a cup.'),
    'plugins/kit/agents/cook.md': '',
    'plugins/kit/agents/waiter.md': '---\nname: waiter\ndescription: Serves.\n\n---\nServe it.\n',
    'plugins/kit/commands/pour.md': '',
    'upload/mail/SKILL.md': skill('mail', 'Sorts mail. Use when asked to tidy it.', 'Read <reference path="rules.md" /> first.\n\n'),
    'upload/mail/rules.md': 'Be quick.\n',
    'upload/mail/scripts/sort.py': 'print("sorted")\n',
  }, '.claude/skills/Post_Sorter/SKILL.md', { trusted: true, example: false }));
  await see('.codelens-decoration', 'listed as Post_Sorter');
});
afterEach((t) => shoot(`authoring-${t.name}`));
after(() => close?.());

test('hover names no runtime that the project does not use', async () => {
  await goTo(2, 2);
  await command('Show or Focus Hover');
  await see('.monaco-hover', 'Claude Code (string');
  assert.doesNotMatch(await find('.monaco-hover', 'Claude Code (string').textContent(), /other\sruntimes|OpenCode/);
});

test('the folder, the ID and the mentions follow the fix of a name, and come back with Undo', async () => {
  await page.keyboard.press('Escape');
  await fixName('Rename the skill to post-sorter, with its folder and mentions');
  await onDisk({ ...sorter('post-sorter'), '.claude/skills/Post_Sorter/SKILL.md': undefined });
  await see('.codelens-decoration', 'listed as post-sorter');
  await page.keyboard.press('Control+z');
  await onDisk(sorter('Post_Sorter'));
  await see('.codelens-decoration', 'listed as Post_Sorter');
});

test('that fix asks about a mention in doubt, and leaves it by default', async () => {
  await open('Rice/SKILL.md', 'mounted');
  await see('.codelens-decoration', 'listed as Rice');
  await fixName('Rename the skill to rice');
  await see('.bulk-edit-panel .monaco-list-row', 'mounted at');
  await find('.bulk-edit-panel .monaco-button', 'Apply').click();
  await onDisk({ '.claude/skills/rice/SKILL.md': skill('rice', 'Cooks rice. Use when asked for a bowl.', 'It is mounted at /Rice today.\n') });
});

test('a tag goes on to its files, and a file closes its tag', async () => {
  await open('mail/SKILL.md', 'first.');
  await page.keyboard.press('Control+End');
  await page.keyboard.type('<ref');
  await find(suggestions, '<reference').click();
  await find(suggestions, 'rules.md').click();
  await saved('upload/mail/SKILL.md', '\n\n<reference path="rules.md" />');
  await page.keyboard.press('Escape');
  await page.keyboard.press('Control+End');
  await page.keyboard.type('\n<use_script path="');
  await find(suggestions, 'scripts/sort.py').click();
  await saved('upload/mail/SKILL.md', 'sort.py');
  assert.match(read('upload/mail/SKILL.md'), /\n<reference path="rules.md" \/>\n<use_script path="scripts\/sort.py" \/>$/);
});

for (const [path, start] of [
  ['.claude/skills/fresh/SKILL.md', '---\nname: fresh\ndescription: '],
  ['plugins/kit/agents/cook.md', '---\nname: cook\ndescription: '],
  ['plugins/kit/commands/pour.md', '---\ndescription: '],
]) {
  test(`three dashes give a template in ${path}`, async () => {
    const [folder, name] = path.split('/').slice(-2);
    await quickly(path, name);
    await see('.breadcrumbs-control', folder);
    await command('View: Focus Active Editor Group');
    await page.keyboard.type('---');
    await find(suggestions, '--- frontmatter').click();
    await saved(path, start);
    assert.match(read(path), /^---\n(\w+: .+\n)+---\n\n$/);
  });
}

test('a skill of a plugin is proposed for its bare name', async () => {
  await open('tea/SKILL.md', 'Makes tea.');
  await goTo(6, 1);
  await page.keyboard.type('Run /t');
  // VS Code drops a letter's request while that of the slash is under way.
  await eventually('the list opens', async () => {
    await page.keyboard.press('Backspace');
    await page.keyboard.type('t');
    return appears(suggestions, 'kit:tea');
  });
});

for (const [path, text, line, column, typed, first] of [
  ['waiter.md', 'Serve it.', 4, 1, 'skills: ', 'kit:tea'],
  ['marketplace.json', 'shop', 4, 1, '"source": "', './plugins/pot'],
]) {
  test(`${first} comes first in ${path}`, async () => {
    await open(path, text);
    await goTo(line, column);
    await page.keyboard.type(typed);
    await see(`${suggestions}[data-index="0"]`, first);
  });
}

test('New Skill adds a runtime that the setting leaves out', async () => {
  configure({ 'skillsp.runtimes': ['sid-code'] });
  await open('mail/SKILL.md', 'first.');
  await see('.codelens-decoration', 'sid-code');
  await command('skillsp: New Skill');
  await find('.quick-input-list .monaco-list-row', 'codex').click();
  await see('.monaco-dialog-box', 'skillsp.runtimes leaves out Codex');
  await shoot('authoring-runtime');
  await find('.monaco-dialog-box .monaco-button', 'Add Codex').click();
  await enter('Name', 'plan');
  await enter('What the skill does', 'Plans a week. Use when asked to plan.');
  await see('.codelens-decoration', 'Codex: listed as plan');
  assert.deepEqual(JSON.parse(read('.vscode/settings.json')), { 'skillsp.runtimes': ['sid-code', 'codex'] });
});
