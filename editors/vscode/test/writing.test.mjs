// Renames, moves, completion and hints, judged by what ends up on the disk and on the screen.
import assert from 'node:assert/strict';
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { after, afterEach, before, test } from 'node:test';
import { actionsOn, crlf } from './actions.mjs';
import { diskOf } from './disk.mjs';
import { openWorkbench } from './workbench.mjs';

const skill = (name, body) => `---\nname: ${name}\ndescription: Makes a drink. Use when asked for one.\n---\n${body}`;
const named = (name) => ({
  [`.claude/skills/${name}/SKILL.md`]: skill(name, 'Boil the water.\n'),
  [`.claude/skills/${name}/notes.md`]: `Run /${name} again.\n`,
  'CLAUDE.md': `Use the \`${name}\` skill.\n`,
  '.gemini/commands/drink.toml': `prompt = "Read .claude/skills/${name}/notes.md"\n`, // the server is not sent this buffer
});

let page, project, close;
const { command, eventually, find, goTo, open, rename, see, shoot } = actionsOn(() => page);
const { onDisk, read } = diskOf(() => project, eventually);
const suggestion = (text) => find('.suggest-widget.visible .monaco-list-row', text);

before(async () => {
  ({ page, project, close } = await openWorkbench({
    ...named('tea'),
    '.claude/skills/soup/SKILL.md': crlf(skill('soup', 'See [small](small.md), [large](large.md) and [again](large.md).\n\n## Stock\n\nSimmer.\nStrain.\n')),
    '.claude/skills/soup/small.md': 'Salt.\n',
    '.claude/skills/soup/large.md': 'Stir the pot.\n'.repeat(400),
    '.claude/skills/cake/SKILL.md': '---\nname: cake\ndescription: Bakes. Use when asked for cake.\n\n---\nBake it.\n',
    '.claude/skills/rice/SKILL.md': skill('rice', 'It is mounted at /rice today.\n'),
    '.claude/skills/milk/SKILL.md': skill('milk', 'Warm it with `python3 scripts/warm.py --cups 2`.\n'),
    '.claude/skills/milk/scripts/warm.py': 'import argparse\np = argparse.ArgumentParser()\np.add_argument("--cups")\np.parse_args()\n',
    'kit/.claude-plugin/plugin.json': '{"name": "kit"}\n',
    'kit/agents/waiter.md': '---\nname: waiter\ndescription: Serves.\n\n---\nServe the model.\n',
    'kit/commands/open.md': '---\ndescription: Opens the room.\n---\nUnlock the door.\n',
    'kit/commands/wipe.md': '---\ndescription: Wipes the tables.\n---\nWipe them.\n',
    'kit/scripts/ring.sh': 'echo ring\n',
  }, '.claude/skills/tea/SKILL.md', { trusted: true }));
  await see('.codelens-decoration', 'listed as tea');
});
afterEach((t) => shoot(`writing-${t.name}`));
after(() => close?.());

test('a rename is saved whole, and so are its undo and redo', async () => {
  await goTo(2, 8);
  await rename('coffee');
  await onDisk(named('coffee'));
  await see('.codelens-decoration', 'listed as coffee');
  for (const [key, name] of [['Control+z', 'tea'], ['Control+y', 'coffee'], ['Control+z', 'tea'], ['Control+Shift+z', 'coffee'], ['Control+z', 'tea']]) {
    await page.keyboard.press(key);
    await onDisk(named(name));
    await see('.codelens-decoration', `listed as ${name}`);
  }
  assert.ok(!existsSync(join(project, '.claude/skills/coffee')));
});

test('a name that was given up is free again', async () => {
  for (const name of ['coffee', 'tea']) {
    await goTo(2, 8);
    await rename(name);
    await onDisk(named(name));
    await see('.codelens-decoration', `listed as ${name}`);
  }
});

test('the name and the mentions follow a folder, and come back with it', async () => {
  await command('File: Reveal Active File in Explorer View');
  await page.locator('.explorer-folders-view .monaco-list-row[aria-label="tea"]').click();
  await page.keyboard.press('F2');
  await page.locator('.explorer-folders-view input').fill('cocoa');
  await page.keyboard.press('Enter');
  await find('.monaco-dialog-box .monaco-button', 'OK').click();
  await onDisk(named('cocoa'));
  await command('Focus on Folders View');
  for (const [key, name] of [['Control+z', 'tea'], ['Control+y', 'cocoa'], ['Control+z', 'tea']]) {
    await page.keyboard.press(key);
    await onDisk(named(name));
  }
});

test('unsaved work outlives a rename with a preview, and its undo', async () => {
  await open('rice/SKILL.md', 'mounted');
  await page.keyboard.press('Control+End');
  await page.keyboard.insertText('Rinse.');
  await goTo(2, 8);
  await rename('pilaf');
  await see('.bulk-edit-panel .monaco-list-row', 'mounted at');
  await shoot('writing-preview');
  await find('.bulk-edit-panel .monaco-button', 'Apply').click();
  await onDisk({ '.claude/skills/pilaf/SKILL.md': skill('pilaf', 'It is mounted at /rice today.\nRinse.') });
  await see('.codelens-decoration', 'listed as pilaf');
  await command('View: Focus Active Editor Group');
  await page.keyboard.press('Control+z');
  await see('.codelens-decoration', 'listed as rice');
  await onDisk({ '.claude/skills/rice/SKILL.md': skill('rice', 'It is mounted at /rice today.\nRinse.') });
});

test('a rename waits for a buffer that the server cannot see', async () => {
  await open('drink.toml', 'prompt');
  await page.keyboard.press('Control+Home');
  await page.keyboard.insertText('# New\n');
  await open('skills/tea/SKILL.md', 'Boil the water.');
  await goTo(2, 8);
  await rename('mate');
  await see('.notification-list-item-message, .monaco-editor-overlaymessage', 'Save drink.toml first');
  await onDisk(named('tea'));
  await command('Notifications: Clear All');
});

test('only a large file has a hint, once', async () => {
  await open('soup/SKILL.md', 'Simmer.');
  await see('.view-line', 'tokens');
  const line = await find('.view-line', '[small]').textContent();
  assert.match(line, /^See\s\[small\]\(small.md\),\s\[large\]\(large.md\)\s?[\d,]+\stokens\sand/);
  assert.equal((await page.locator('.view-lines').first().textContent()).match(/tokens/g).length, 1);
});

for (const [path, text, key, value] of [['cake/SKILL.md', 'Bake it.', 'effort', 'high'], ['waiter.md', 'Serve the', 'model', 'haiku']]) {
  test(`completion opens in ${path}, and goes on from a key to its values`, async () => {
    await open(path, text);
    await goTo(4, 1);
    await page.keyboard.type(key.slice(0, 3));
    await suggestion(key).click();
    await suggestion(value).click();
    await see('.view-line', `${key}: ${value}`);
  });
}

test('completion stays shut in prose, and goes on from a folder to its files', async () => {
  await page.keyboard.press('Control+End');
  // Enter would accept whatever was proposed.
  await page.keyboard.type('Ask mod\n', { delay: 200 });
  await page.keyboard.type('$CLAUDE_PLUGIN_ROOT/');
  await suggestion('scripts/').click();
  await suggestion('scripts/ring.sh').click();
  await page.keyboard.press('Control+s');
  await eventually('the path is saved', () => read('kit/agents/waiter.md').endsWith('\nAsk mod\n$CLAUDE_PLUGIN_ROOT/scripts/ring.sh'));
});

test('completion opens after a slash in a command', async () => {
  await open('open.md', 'Unlock the');
  await page.keyboard.press('Control+End');
  await page.keyboard.type('Then /');
  await suggestion('kit:wipe').click();
  await page.keyboard.press('Control+s');
  await eventually('the name is saved', () => read('kit/commands/open.md').endsWith('\nThen /kit:wipe'));
});

test('findings, completion and signature help follow an unsaved script', async () => {
  await open('warm.py', 'argparse');
  await goTo(3, 19);
  await page.keyboard.insertText('tea');
  await open('milk/SKILL.md', 'Warm it');
  await page.locator('.squiggly-warning').first().waitFor();
  await page.keyboard.press('Control+End');
  await page.keyboard.type('Or `python3 scripts/warm.py ');
  await see('.parameter-hints-widget', 'warm.py [--teacups TEACUPS]');
  await page.keyboard.type('--');
  await suggestion('--teacups').click();
  await see('.view-line', 'warm.py --teacups');
});
