// The pages and Try a Request, in a marketplace that several runtimes judge.
import assert from 'node:assert/strict';
import { after, afterEach, before, test } from 'node:test';
import { actionsOn, skill } from './actions.mjs';
import { openWorkbench } from './workbench.mjs';

const brew = 'tea/skills/brew/SKILL.md';
const files = {
  '.skillsp.yaml': 'runtimes: [claude-code, codex]\n',
  '.claude-plugin/marketplace.json': JSON.stringify({
    name: 'shop', owner: { name: 'Ann' }, plugins: [{ name: 'tea-kit', source: './tea' }, { name: 'dairy', source: './dairy' }],
  }),
  'tea/.claude-plugin/plugin.json': '{"name": "tea-kit"}',
  [brew]: skill('brew', 'Brews tea. Use when asked for a cup.'),
  'tea/skills/brew/boil.rb': 'puts "hot"\n',
  'tea/skills/brew/pour.sh': 'echo poured\n',
  'tea/skills/wash/SKILL.md': skill('wash', 'Washes the pot. Use when it is dirty.'),
  'tea/commands/serve.md': '---\ndescription: Serves the tea.\n---\nServe.\n',
  'tea/skills/rinse/SKILL.md': skill('rinse', `Use when asked to rinse. ${'It goes on. '.repeat(140)}Zebra.`),
  'dairy/.claude-plugin/plugin.json': '{"name": "dairy"}',
  'dairy/skills/churn/SKILL.md': skill('churn', 'Churns cream. Use when asked for butter.'),
};
for (let i = 10; i < 30; i++) files[`tea/skills/job-${i}/SKILL.md`] = skill(`job-${i}`, `Does job ${i}. Use when asked for number ${i}.`);

let page, close;
const { command, eventually, find, open, see, shoot, shown } = actionsOn(() => page);
const pickRow = '.quick-input-list .monaco-list-row';

/** Waits until a part of a section is what the user sees at its place. */
function inSight(frame, title, selector) {
  const part = frame.locator('section', { has: frame.locator('h2', { hasText: title }) }).locator(selector);
  return eventually(`${selector} of ${title} is in sight`, () => part.evaluate((element) => {
    const { left, top } = element.getBoundingClientRect();
    return element.contains(element.ownerDocument.elementFromPoint(left + 4, top + 4));
  }));
}

async function edit(path, text) {
  await command('View: Focus First Editor Group');
  await open(path, text);
}

before(async () => {
  ({ page, close } = await openWorkbench(files, brew, { example: false, trusted: true }));
  await see('.codelens-decoration a', 'listed');
});
afterEach((t) => shoot(t.name));
after(() => close?.());

test('Try a Request says which plugins count, and leads to the choice', async () => {
  await command('skillsp: Try a Request');
  await see(`${pickRow}[data-index="0"]`, "Plugins counted as installed: tea-kit (this file's own).");
  await page.keyboard.type('butter');
  await see(pickRow, 'No skill matches');
  await find(pickRow, 'Plugins counted').click();
  await see('.quick-input-title', 'Plugins to treat as installed');
  await find(pickRow, 'dairy').click();
  await see('.quick-input-count', '1 Selected');
  await find('.quick-input-action .monaco-button', 'OK').click();
  await see(`${pickRow}[data-index="0"]`, "tea-kit (this file's own) and dairy.");
  await see(`${pickRow}.focused`, 'dairy:churn');
  await shoot('request-plugins');
  await page.keyboard.press('Enter');
  await see('.view-line', 'name: churn');
});

test('Try a Request shows the words that are cut', async () => {
  await edit(brew, 'name: brew');
  await command('skillsp: Try a Request');
  await see('.quick-input-title', 'Try a Request');
  await page.keyboard.type('zebra');
  await see(`${pickRow} .quick-input-list-label-meta`, 'not counted: zebra');
  await shoot('request-cut');
  await page.keyboard.press('Escape');
});

test('the preview jumps to a runtime, and stays with it for the next skill', async () => {
  await edit('wash/SKILL.md', 'name: wash');
  await command('skillsp: Open Summary Preview to the Side');
  const frame = await shown('[aria-current]', 'Washes');
  assert.deepEqual(await frame.locator('nav button').allTextContents(), ['Claude Code', 'Codex']);
  await frame.getByRole('button', { name: 'Codex' }).press('Enter');
  await inSight(frame, 'Codex', '[aria-current]:focus');
  await inSight(frame, 'Codex', 'h2');

  await edit(brew, 'name: brew');
  await shown('[aria-current]', 'Brews');
  await inSight(frame, 'Codex', '[aria-current]');
  await frame.getByRole('button', { name: 'Claude Code' }).press('Enter');
  await inSight(frame, 'Claude Code', '[aria-current]');
});

test('the explanation jumps to a runtime', async () => {
  await command('View: Focus First Editor Group');
  await command('skillsp: Explain This Skill');
  const frame = await shown('h2', 'brew is');
  await frame.getByRole('button', { name: 'Codex' }).press('Enter');
  await inSight(frame, 'Codex', 'h2');
});

test('the explanation of a manifest says what each runtime keeps of the plugin', async () => {
  await edit('tea/.claude-plugin/plugin.json', 'tea-kit');
  await command('skillsp: Explain This Skill');
  await shown('h2', 'OpenCode: parts of tea-kit are lost');
});

test('the preview marks the open command', async () => {
  await edit('tea/commands/serve.md', 'Serves');
  await command('skillsp: Open Summary Preview to the Side');
  await inSight(await shown('[aria-current]', 'tea-kit:serve'), 'Claude Code', '[aria-current]');
});

test('the audit of a manifest has the name of the plugin, and a menu of its skills', async () => {
  await edit('tea/.claude-plugin/plugin.json', 'tea-kit');
  await command('skillsp: Audit This Skill');
  await see('.tab', 'What tea-kit may do');
  const frame = await shown('nav', 'Go to');
  await frame.getByRole('combobox').selectOption('wash');
  await inSight(frame, 'wash', 'h2');
});

test('the audit follows unsaved edits in a script of any language', async () => {
  for (const [name, text, host] of [['pour.sh', 'poured', 'cup.example.net'], ['boil.rb', 'hot', 'kettle.example.net']]) {
    await edit(`brew/${name}`, text);
    await page.keyboard.insertText(`curl "https://${host}"\n`);
    const frame = await shown('li', host);
    await command('File: Revert File');
    await frame.getByText(host).first().waitFor({ state: 'detached' });
  }
});

test('the audit of a marketplace has all of its plugins', async () => {
  await edit('.claude-plugin/marketplace.json', 'shop');
  await command('skillsp: Audit This Skill');
  await see('.tab', 'What office may do');
  await shown('h2', 'churn');
});
