// The explanation, the preview, the audit and the installed skills.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { after, afterEach, before, test } from 'node:test';
import { actionsOn } from './actions.mjs';
import { openWorkbench, top } from './workbench.mjs';

const skill = (name, description, more = '') => `---\nname: ${name}\ndescription: ${description}\n${more}---\nDo it.\n`;
const markup = '<img src=x onerror=document.body.remove()><a href=command:skillsp.newSkill>[x](command:skillsp.newSkill)</a></script>';
const tea = '.claude/skills/tea/SKILL.md';
const files = {
  '.skillsp.yaml': 'runtimes: [claude-code]\n',
  [tea]: skill('tea', 'Makes tea. Use when asked for a cup.', 'disable-model-invocation: true\n'),
  '.claude/skills/wordy/SKILL.md': skill('wordy', `Use when asked to talk. ${'It goes on. '.repeat(128)}This is the very end.`),
  '.claude/skills/sly/SKILL.md': `${skill('sly', `Use when ${markup} see README.md:1`, 'allowed-tools: Bash\n')}\n!\`echo ${markup}\`\n`,
  'gift/SKILL.md': skill('gift', 'Gives. Use when asked for a gift.', 'allowed-tools: Write\n'),
};
for (let i = 10; i < 30; i++) files[`.claude/skills/job-${i}/SKILL.md`] = skill(`job-${i}`, `Does job ${i}. Use when asked for number ${i}.`);

let page, project, killServer, close;
const { command, eventually, find, goTo, quickly, see, shoot, shown } = actionsOn(() => page);

async function shootBoth(name) {
  for (const [colorScheme, theme] of [['dark', 'vscode-dark'], ['light', 'vscode-light']]) {
    await page.emulateMedia({ colorScheme });
    await shown(`body.${theme}`, '');
    await shoot(`${name}-${colorScheme}`);
  }
}

/** A page takes the focus a little after its tab, and would then close the palette. */
async function focusPage(title) {
  await find('.tab', title).click();
  await eventually(`${title} has the focus`, () => page.evaluate("document.activeElement.matches('iframe.webview')"));
}

async function open(path, text) {
  await command('View: Focus First Editor Group');
  await quickly(path, 'SKILL.md');
  await see('.view-line', text);
}

before(async () => {
  // The Explorer draws only the rows that fit.
  ({ page, project, killServer, close } = await openWorkbench(files, tea, { settings: { 'files.exclude': { '**/job-*': true } } }));
  await find('.monaco-dialog-box .monaco-button', 'No, I don').click();
});
afterEach((t) => shoot(t.name));
after(() => close?.());

test('a lens opens the explanation, whose deciding line is a link for the keyboard', async () => {
  await find('.codelens-decoration a', 'Claude Code: hidden').click();
  const frame = await shown('h2', 'Claude Code: tea is hidden');
  await shootBoth('explanation');
  await frame.getByRole('link', { name: 'disable-model-invocation' }).first().press('Enter');
  await see('.statusbar-item', 'Ln 4, Col 1');
});

test('the explanation follows a fix, from the background too', async () => {
  await page.keyboard.press('Control+Shift+K');
  await shown('h2', 'Claude Code: tea is listed');
  await command('skillsp: Open Summary Preview to the Side');
  await shown('[aria-current]', 'Makes tea');
  await goTo(3, 20);
  await page.keyboard.type('green ');
  await shown('[aria-current]', 'Makes green tea');
  await page.keyboard.press('Control+s');
  await focusPage('Explanation');
  await shown('li.labelled', 'Makes green tea');
});

test('the explanation follows a rename', async () => {
  await command('View: Focus First Editor Group');
  await command('File: Reveal Active File in Explorer View');
  await page.locator('.explorer-folders-view .monaco-list-row.focused[aria-label^="SKILL.md"]').waitFor();
  await page.locator('.explorer-folders-view .monaco-list-row[aria-label="tea"]').click();
  await page.locator('.explorer-folders-view .monaco-list-row.focused[aria-label="tea"]').waitFor();
  await page.keyboard.press('F2');
  await page.locator('.explorer-item input').fill('teapot');
  await page.keyboard.press('Enter');
  await find('.monaco-dialog-box .monaco-button', 'OK').click(); // the name is to follow
  await shown('a', '.claude/skills/teapot/SKILL.md');
});

test('the preview scrolls to the open skill, and marks what is cut and its share', async () => {
  await command('skillsp: Open Summary Preview to the Side');
  await open('wordy/SKILL.md', 'name: wordy');
  const frame = await shown('[aria-current] del', 'the very end');
  await shown('header', '% of the budget, and is cut');
  const { header, entry, own, scrolled } = await frame.evaluate(`({
    header: document.querySelector('header').getBoundingClientRect().bottom,
    entry: document.querySelector('[aria-current]').getBoundingClientRect().top,
    own: document.querySelector('.bar .own').offsetWidth, scrolled: scrollY })`);
  assert.ok(scrolled > 0 && header > 0 && entry >= header && entry < 400 && own > 3, JSON.stringify({ header, entry, own, scrolled }));
  await shootBoth('preview');
});

test('an update keeps the scroll position and the focus', async () => {
  const frame = await shown('[aria-current]', 'wordy');
  const link = frame.getByRole('link', { name: 'job-20' });
  await focusPage('Summary');
  await link.evaluate((a) => a.scrollIntoView({ block: 'center' }));
  await link.focus();
  const place = () => link.evaluate((a) => [Math.round(a.getBoundingClientRect().top / 4), a.ownerDocument.activeElement === a]);
  const [y] = await place();
  writeFileSync(join(project, '.claude/skills/job-10/SKILL.md'), skill('job-10', `Use when asked. ${'It grows. '.repeat(30)}`));
  await shown('li', 'It grows');
  const [later, focused] = await place();
  assert.ok(Math.abs(later - y) <= 1 && focused, `${y}, then ${later}, ${focused}`);
});

test("a skill's text stays text", async () => {
  await open('sly/SKILL.md', 'name: sly');
  for (const [title, selector] of [
    ['Open Summary Preview to the Side', '[aria-current]'], ['Explain This Skill', 'li.labelled'], ['Audit This Skill', 'li:has(.warning)'],
  ]) {
    await command(`skillsp: ${title}`);
    const frame = await shown(selector, 'img src=x onerror=document.body.remove()');
    assert.equal(await frame.locator('main :is(img, script, [href])').count(), 0);
    assert.deepEqual((await frame.getByRole('link').allTextContents()).filter((text) => /README|command:/.test(text)), []);
    assert.match(await frame.locator('meta[http-equiv]').getAttribute('content'), /^default-src 'none';.* script-src 'nonce-[\w-]+';/);
  }
});

test('the audit of the open skill, of a folder and of a ZIP', async () => {
  const frame = await shown('li', markup);
  await shootBoth('audit');
  await frame.getByRole('link', { name: 'SKILL.md:4' }).click();
  await see('.statusbar-item', 'Ln 4, Col 1');

  execFileSync(join(top, 'editors/vscode/dist/skillsp'), ['pack', 'gift', '-o', 'gift.zip'], { cwd: project, env: { HOME: join(project, '../home') } });
  for (const [name, place, links] of [['gift', 'gift/SKILL.md', 2], ['gift.zip', 'gift.zip/', 0]]) {
    await page.locator(`.explorer-folders-view .monaco-list-row[aria-label="${name}"]`).click({ button: 'right' });
    await find('.monaco-menu .action-item', 'Audit This Skill').hover();
    await page.keyboard.press('Enter');
    assert.equal(await (await shown('header', place)).getByRole('link').count(), links);
  }
});

test('the audit of a row of the Skills view', async () => {
  await find('.pane-header', 'office').click();
  await find('.pane-header', 'Skills').click();
  const row = find('.customview-tree .monaco-list-row.selected', 'sly');
  await row.hover();
  await row.locator('[aria-label^="Audit This Skill"]').click();
  await shown('h2', 'sly');
});

test('a page says that the server has stopped, and restarts it', async () => {
  killServer();
  const frame = await shown('footer', 'skillsp has stopped');
  await frame.getByRole('button', { name: 'Show Log' }).click();
  await page.locator('.output-view').first().waitFor();
  await shoot('pages-stopped');
  await frame.getByRole('button', { name: 'Restart Server' }).press('Enter');
  await shown('h2', 'sly');
});

test('the installed skills, with links to their files', async () => {
  await command('View: Focus First Editor Group');
  await command('skillsp: Show Installed Skills');
  const frame = await shown('h2', 'Most expensive');
  await shootBoth('installed');
  await frame.getByRole('link', { name: '.claude/skills/wordy' }).click();
  await see('.view-line', 'name: wordy');
});
