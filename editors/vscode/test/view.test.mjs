// The Skills view: in a workspace of several roots, and in a project without skills.
import assert from 'node:assert/strict';
import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { after, afterEach, before, describe, test } from 'node:test';
import { actionsOn } from './actions.mjs';
import { openWorkbench, top } from './workbench.mjs';

const skill = (name, body = 'Do it.') => `---\nname: ${name}\ndescription: Handles ${name}. Use when asked for ${name}.\n---\n${body}\n`;

let page, project, configure, close;
const { command, eventually, find, goTo, quickly, see, shoot } = actionsOn(() => page);

const rows = '.customview-tree .monaco-list-row';
const row = (level, text) => find(`${rows}[aria-level="${level}"]`, text);
const gone = (level, text) => row(level, text).waitFor({ state: 'hidden' });
const hasBadge = (level, text, want) => eventually(`${text} has the badge ${want}`, async () => {
  const badge = await row(level, text).locator('.monaco-icon-label')
    .evaluate((label) => label.ownerDocument.defaultView.getComputedStyle(label, '::after').content);
  return badge === (want ? `"${want}"` : 'none');
});

function save(name) {
  mkdirSync(join(project, '.claude/skills', name), { recursive: true });
  writeFileSync(join(project, '.claude/skills', name, 'SKILL.md'), skill(name));
}

async function openView(folderPane) {
  await find('.pane-header', folderPane).click();
  await find('.pane-header', 'Skills').click();
}

describe('several roots', () => {
  before(async () => {
    ({ page, project, configure, close } = await openWorkbench({
      'shop/bar/.claude-plugin/plugin.json': '{"name": "bar"}',
      'shop/bar/skills/tea/SKILL.md': skill('tea', 'See [the guide](guide.md) and [more](lost.md).'),
      'shop/bar/skills/tea/guide.md': '[gone](gone.md)\n',
      'shop/bar/agents/waiter.md': '---\nname: waiter\ndescription: Serves.\n---\nServe.\n',
      'shop/bar/commands/bill.md': '---\ndescription: Writes the bill.\n---\nAdd up.\n',
      'shop/garden/.claude-plugin/plugin.json': '{"name": "garden", "commands": ["./lost.md"]}',
      'shop/garden/skills/roses/SKILL.md': skill('roses'),
      'desk/.claude/skills/mail/SKILL.md': skill('mail'),
      'bare/README.md': '',
    }, 'shop/bar/skills/tea/SKILL.md', { example: false, folders: ['shop', 'desk', 'bare'], trusted: true }));
    await see('.statusbar-item', 'Claude Code: listed');
    await openView('Workspace');
  });
  afterEach((t) => shoot(`view-${t.name}`));
  after(() => close?.());

  test('roots, plugins, skills and verdicts', async () => {
    await see('.pane-header', '3 skills, 1 subagent, 1 command');
    await row(1, 'shop').waitFor();
    await row(2, 'bar').waitFor();
    await row(3, 'waiter').waitFor();
    await row(3, 'bill').waitFor();
    await find(`${rows}.selected`, 'tea').locator('.monaco-tl-twistie').click();
    await row(4, 'listed as bar:tea').waitFor();
    await gone(1, 'bare');
  });

  test('badges add up', async () => {
    await hasBadge(3, 'tea', 2);
    await hasBadge(2, 'bar', 2);
    await row(2, 'garden').click();
    await hasBadge(3, 'plugin.json', 1);
    await hasBadge(3, 'roses', 0);
    await hasBadge(1, 'shop', 3);
  });

  test('the open skill is revealed, and the editor keeps the focus', async () => {
    await quickly('mail/SKILL.md', 'mail');
    await see(`${rows}.selected`, 'mail');
    await page.keyboard.press('Control+End');
    await page.keyboard.type('Typed.');
    await see('.view-line', 'Typed.');
    assert.equal(await row(2, 'Built into Claude Code').getAttribute('aria-expanded'), 'false');
  });

  test('what is folded stays folded', async () => {
    await row(1, 'desk').click();
    await gone(2, 'mail');
    await goTo(2, 1);
    await page.keyboard.insertText('disable-model-invocation: true\n');
    await see('.statusbar-item', 'Claude Code: hidden');
    await row(1, '1 not listed').waitFor();
    await row(4, 'listed as bar:tea').waitFor();
    assert.equal(await row(1, 'desk').getAttribute('aria-expanded'), 'false');
  });

  test('the filter', async () => {
    await command('skillsp: Show Only Skills That Are Not Listed');
    await gone(1, 'shop');
    await row(2, 'hidden').waitFor();
    await gone(2, 'Built into');
    await shoot('view-filtered');
    await command('File: Revert File');
    await see('.welcome-view', 'Every skill is listed');
    await find('.welcome-view .monaco-button', 'Show All Skills').click();
    await row(4, 'listed as bar:tea').waitFor();
    await page.emulateMedia({ colorScheme: 'dark' });
    await page.locator('.monaco-workbench.vs-dark').waitFor();
  });

  test('a stopped server', async () => {
    configure({ 'skillsp.path': '/bin/false' });
    await see('.welcome-view', 'has stopped');
    await see('.welcome-view .monaco-button', 'Restart Server');
    await find('.welcome-view .monaco-button', 'Show Log').click();
    await see('.panel .view-line', '[error]');
    await shoot('view-stopped');
    configure({});
    await row(1, 'shop').waitFor();
  });
});

describe('no skills', () => {
  before(async () => {
    ({ page, project, configure, close } = await openWorkbench({ 'README.md': '# Office\n', '.claude/settings.json': '{}\n' },
      'README.md', { example: false, trusted: true }));
  });
  after(() => close?.());

  test('a welcome, then the first skill with no level above it', async () => {
    await see('.view-line', 'Office');
    assert.equal(await find('.pane-header', 'Skills').getAttribute('aria-expanded'), 'false');
    await openView('office');
    await see('.welcome-view .monaco-button', 'New Skill');
    assert.equal(await page.locator('.notification-toast, [id="skillsp.skillsp.skillsp.status"]').filter({ hasText: /skill/i }).count(), 0);
    await shoot('view-welcome');
    save('mail');
    await row(1, 'mail').waitFor();
    await see('.pane-header', '1 skill');
  });

  test('a thousand skills, and no request while the view is folded', async () => {
    const [program, record] = [join(project, '../recorded'), join(project, '../record')];
    const requests = () => readFileSync(record, 'utf8').split('skillsp/tree').length - 1;
    writeFileSync(program, `#!/bin/sh\ntee '${record}' | '${join(top, 'editors/vscode/dist/skillsp')}' "$@"\n`, { mode: 0o755 });
    for (let i = 1; i < 1000; i++) save(`pile-${i}`);
    configure({ 'skillsp.path': program });
    await see('.pane-header', '1,000 skills');
    await eventually('the recorded server is asked', () => existsSync(record) && requests() > 0);
    await quickly('pile-999/SKILL.md', 'pile-999');
    await see(`${rows}.selected`, 'pile-999');

    await find('.pane-header', 'Skills').click({ position: { x: 30, y: 10 } });
    await gone(1, 'pile-999');
    await goTo(2, 1);
    await page.keyboard.insertText('disable-model-invocation: true\n');
    await see('.statusbar-item', 'Claude Code: hidden');
    const asked = requests();
    for (const [key, status] of [['Control+z', 'listed'], ['Control+y', 'hidden']]) {
      await page.keyboard.press(key);
      await see('.statusbar-item', `Claude Code: ${status}`);
    }
    assert.equal(requests(), asked);
    await find('.pane-header', 'Skills').click();
    await see('.pane-header', '1 not listed');
  });
});
