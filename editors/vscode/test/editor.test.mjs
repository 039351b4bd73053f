// Uses the extension as an author would. It leaves screenshots in dist/screenshots.
import { existsSync, mkdirSync, readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { after, afterEach, before, test } from 'node:test';
import { actionsOn, skill } from './actions.mjs';
import { openWorkbench } from './workbench.mjs';

const broken = '.sid-code/skills/my-skill/SKILL.md';
const source = '---\nname: My Skill\ndescription: Files receipts. Use when asked to tidy expenses.\n---\n\nFollow [the guide](guide.md#limits).\n';
let page, project, killServer, close;
const { command, eventually, find, goTo, quickly, rename, see, shoot } = actionsOn(() => page);

before(async () => {
  ({ page, project, killServer, close } = await openWorkbench({
    [broken]: source,
    '.sid-code/skills/my-skill/guide.md': '# Guide\n\n## Limits\n',
    'kit/.claude-plugin/plugin.json': '{\n"name": "kit",\n"skills": ["./extra/tea"]\n}\n',
    'kit/extra/tea/SKILL.md': '---\nname: tea\ndescription: Makes tea. Use when asked for a cup.\n---\nBoil the water.\n',
    'kit/agents/waiter.md': '---\nname: waiter\ndescription: Serves.\nskills: [tea]\n---\nServe.\n',
    '.vscode/settings.json': '{"skillsp.path": "/bin/false"}', // has to be ignored
  }, broken));
});
afterEach((t) => shoot(t.name));
after(() => close?.());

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
  killServer();
  await see('.statusbar-item', 'skillsp: stopped');
  await command('skillsp: Restart Server');
  await see('.codelens-decoration', 'sid-code: skipped');
  await see('.statusbar-item', 'sid-code: skipped');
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
  await rename('receipts');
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

test('a manifest and a subagent', async () => {
  await quickly('kit/.claude-plugin/plugin.json', 'plugin.json');
  await see('.view-line', './extra/tea');
  await goTo(3, 3);
  await command('Show or Focus Hover');
  await see('.monaco-hover', 'Claude Code');
  await page.keyboard.press('Escape');
  await quickly('waiter.md', 'waiter.md');
  await see('.view-line', 'Serves.');
  await goTo(4, 11);
  await page.keyboard.press('F12');
  await see('.view-line', 'Boil the water.');
});

test('changes on the disk, which the editor reports', async () => {
  const home = join(project, '../home/.sid-code/skills');
  const save = (dir, text) => {
    mkdirSync(dir, { recursive: true });
    writeFileSync(join(dir, 'SKILL.md'), text);
  };
  const row = (text) => find('.markers-panel .monaco-list-row', text);
  await command('View: Focus Problems');
  await page.locator('.viewpane-filter input').first().fill('nowhere');
  save(join(project, 'one/skills/far'), '---\nname: far\ndescription: Goes far. Use when asked to.\n---\n[a](nowhere.md)\n');
  await row('one/skills/far').waitFor();
  renameSync(join(project, 'one'), join(project, 'two'));
  await row('two/skills/far').waitFor();
  rmSync(join(project, 'two'), { recursive: true });
  await row('two/skills/far').waitFor({ state: 'hidden' });

  // The editor is asked to watch a source outside the workspace once it is there.
  await command('Focus on Skills View');
  save(join(home, 'a-home-skill'), skill('a-home-skill', 'Stays home. Use when asked to.'));
  await find('.pane-header', 'office').click();
  const outside = page.locator('.monaco-list-row').filter({ hasText: 'Outside the workspace' });
  await outside.getByText('1 skill').waitFor();
  save(join(home, 'a-later-one'), skill('a-later-one', 'Comes later. Use when asked to.'));
  await outside.getByText('2 skills').waitFor();
});

test("OpenClaw's settings, which lie at home", async () => {
  const settings = join(project, '../home/.openclaw/openclaw.json');
  mkdirSync(join(settings, '..'));
  writeFileSync(settings, '{skills: {');
  await quickly(settings, 'openclaw.json');
  await see('.view-line', '{skills: {');
  await command('View: Focus Problems');
  await page.locator('.viewpane-filter input').first().fill('OpenClaw will');
  await see('.markers-panel .monaco-list-row', 'fail to start');
});
