// Actions that create or move a file, with Undo and Redo. The disk is checked after each step.
import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { after, afterEach, before, test } from 'node:test';
import { actionsOn, crlf } from './actions.mjs';
import { diskOf } from './disk.mjs';
import { openWorkbench } from './workbench.mjs';

const skill = (name, body, fields = '') => `---\nname: ${name}\ndescription: Cooks. Use when asked for it.\n${fields}---\n${body}`;
const lf = (text) => text;

/** The files of a skill before and after its section is moved. With `linked`, a second file has to change. */
function section(name, ends, linked) {
  const [main, moved, notes] = ['SKILL.md', 'references/stock.md', 'notes.md'].map((file) => `.claude/skills/${name}/${file}`);
  const text = `Simmer the ${name}.\n\n### Last\n\nStrain.\n`;
  const link = (target) => (linked ? { [notes]: ends(`See [it](${target}#last).\n`) } : {});
  return {
    name, main, moved, text: ends(text),
    whole: { [main]: ends(skill(name, `## Stock\n\n${text}`)), ...link('SKILL.md') },
    split: { [main]: ends(skill(name, '## Stock\n\nRead [references/stock.md](references/stock.md).\n')), ...link('references/stock.md') },
    copy: { [moved]: ends(`## Stock\n\n${text}`) },
  };
}
const sections = [section('soup', crlf), section('stew', lf), section('broth', crlf, true)];
const manual = section('gravy', crlf);

/** A flat skill before and after it is turned into a folder. There is an up.txt on two levels, so a second rewrite would find one too. */
function flat(name, ends) {
  const [from, to, notes] = [`.opencode/skills/${name}.md`, `.opencode/skills/${name}/SKILL.md`, `.opencode/skills/${name}/tips.txt`];
  const text = (tips, up) => ends(skill(name, `Slice the ${name}, as [the tips](${tips}) and [these](${up}) say.\n`));
  return {
    name, from,
    loose: { [from]: text(`${name}/tips.txt`, '../up.txt'), [to]: undefined, [notes]: 'Thinly.\n', '.opencode/up.txt': 'Near.\n', 'up.txt': 'Far.\n' },
    inFolder: { [from]: undefined, [to]: text('tips.txt', '../../up.txt') },
  };
}
const flats = [flat('toast', crlf), flat('bagel', lf)];

const named = (name) => ({ [`.claude/skills/${name}/SKILL.md`]: crlf(skill(name, 'Boil the water.\n')), 'CLAUDE.md': crlf(`Use the \`${name}\` skill.\n`) });

const bun = (name) => ({ [`.agents/skills/bun/${name}`]: crlf(skill('bun', 'Knead.\n')), '.agents/skills/bun/notes.md': crlf(`[Back](${name})\n`) });

const helpers = (key) =>
  Object.fromEntries(['baker', 'brewer'].map((name) => [`.claude/agents/${name}.md`, crlf(skill(name, 'Help out.\n', `${key}: Read\n`))]));

let page, project, configure, close;
const { command, enter, eventually, find, goTo, open, rename, see, shoot } = actionsOn(() => page);
const { neverLosing, onDisk, read } = diskOf(() => project, eventually);
const undo = () => page.keyboard.press('Control+z');
const redo = () => page.keyboard.press('Control+y');

async function choose(menu, title) {
  // The editor drops its request for actions when diagnostics arrive.
  await eventually(`${title} is offered`, async () => {
    await page.keyboard.press('Escape');
    await command(menu);
    return find('.action-widget .monaco-list-row', title).waitFor({ timeout: 10_000 }).then(() => true, () => false);
  });
  await eventually(`${title} is chosen`, async () => {
    if (await find('.action-widget .monaco-list-row.focused', title).isVisible()) return true;
    await page.keyboard.press('ArrowDown');
    return false;
  });
  await page.keyboard.press('Enter');
}

async function saveAll() {
  await command('File: Save All Files');
  await page.locator('.tab.dirty').first().waitFor({ state: 'hidden' });
}

async function moveSection() {
  await goTo(5, 4);
  await choose('Refactor...', 'Move this section to references/stock.md');
  await see('.view-line', 'Read [references/stock.md]');
}

before(async () => {
  const files = Object.assign({
    ...named('tea'),
    ...bun('Skill.md'),
    ...helpers('allowed-tools'),
    '.sid-code/skills/pie/SKILL.md': skill('pie', 'Roll the dough.\n', 'effort: high\n'),
    'jam/SKILL.md': crlf(skill('jam', 'read_skill_md("jam")\n')),
    'jam/config/config.yaml': crlf('sugar: 3\n'),
    '.opencode/skills/rice/SKILL.md': skill('rice', 'Rinse the first.\n'),
    '.opencode/skill/rice/SKILL.md': skill('rice', 'Rinse the second.\n'),
  }, ...[...sections, manual].map(({ whole }) => whole), ...flats.map(({ loose }) => loose));
  const present = Object.fromEntries(Object.entries(files).filter(([, text]) => text !== undefined));
  ({ page, project, configure, close } = await openWorkbench(present, '.claude/skills/tea/SKILL.md', { example: false, trusted: true }));
  await see('.codelens-decoration', 'listed as tea');
});
afterEach(async (t) => {
  await shoot(`undo-${t.name}`);
  await saveAll();
  await command('View: Close All Editors');
});
after(() => close?.());

test('a CRLF skill is renamed, and back', async () => {
  await goTo(2, 8);
  await rename('coffee');
  // Save All returns at once, so one that has work to do could still be writing during Undo.
  await see('.codelens-decoration', 'listed as coffee');
  await page.locator('.tab.dirty').first().waitFor({ state: 'hidden' });
  for (const [step, name, other] of [[saveAll, 'coffee', 'tea'], [undo, 'tea', 'coffee'], [redo, 'coffee', 'tea'], [saveAll, 'coffee', 'tea']]) {
    await see('.codelens-decoration', 'listed as');
    await step();
    await onDisk({ ...named(name), [`.claude/skills/${other}/SKILL.md`]: undefined });
    await see('.codelens-decoration', `listed as ${name}`);
  }
});

for (const { name, main, moved, text, whole, split, copy } of sections) {
  test(`the section of ${name} is on the disk through Undo and Redo`, () => neverLosing(text, [main, moved], async () => {
    await open(main, `Simmer the ${name}`);
    await moveSection();
    await onDisk({ ...split, ...copy });
    await undo();
    await see('.view-line', `Simmer the ${name}`);
    await onDisk({ ...split, ...copy });
    await redo();
    await see('.view-line', 'Read [references/stock.md]');
    await onDisk({ ...split, ...copy });
    await saveAll();
    await onDisk({ ...split, ...copy });

    await undo();
    // Save All saves only the files that have a tab, and a closed one gets its tab a moment later.
    await page.locator('.tab.dirty').nth(Object.keys(whole).length - 1).waitFor();
    await saveAll();
    await onDisk({ ...whole, ...copy });
    // The copy is used again, under its name.
    await moveSection();
    await onDisk({ ...split, ...copy });
  }));
}

for (const { name, from, loose, inFolder } of flats) {
  test(`${name} turns into a folder, and back`, async () => {
    await open(from, `Slice the ${name}`);
    await goTo(2, 2);
    await choose('Refactor...', 'Turn into a folder');
    for (const [step, files, tab] of [
      [() => undefined, inFolder, 'SKILL.md'], [undo, loose, `${name}.md`], [redo, inFolder, 'SKILL.md'], [saveAll, inFolder, 'SKILL.md'],
    ]) {
      await step();
      await onDisk(files);
      await see('.tab.active:not(.dirty)', tab);
      await see('.codelens-decoration', `listed as ${name}`);
    }
  });
}

test('a fix that moves a file takes the links along, and back', async () => {
  await open('bun/Skill.md', 'Knead');
  await see('.codelens-decoration', 'skipped');
  await goTo(1, 1);
  await choose('Quick Fix', 'Rename the file to SKILL.md');
  for (const [step, name] of [[() => undefined, 'SKILL.md'], [undo, 'Skill.md'], [redo, 'SKILL.md'], [saveAll, 'SKILL.md']]) {
    await step();
    await onDisk(bun(name));
    await page.locator('.tab.active:not(.dirty)').getByText(name, { exact: true }).waitFor();
    await see('.codelens-decoration', name === 'SKILL.md' ? 'listed as bun' : 'skipped');
  }
});

/** Checks that the file just made is whole at once, and that Undo and Redo in it take nothing away. */
async function staysWhole(name, holds) {
  await eventually(`${name} is written`, () => holds.test(read(name) ?? ''));
  const text = read(name);
  await see('.tab.active', name.split('/').at(-1));
  await neverLosing(text, [name], async () => {
    await command('View: Focus Active Editor Group');
    await undo();
    await redo();
    await saveAll();
    await onDisk({ [name]: text });
  });
}

test('a declared parameter', async () => {
  await open('jam/config/config.yaml', 'sugar');
  await goTo(1, 2);
  await choose('Refactor...', 'Declare sugar');
  await staysWhole('jam/config/schema.yaml', /^sugar:\r\n {2}type: number\r\n$/);
});

test('an allow rule in new settings', async () => {
  await open('pie/SKILL.md', 'Roll the dough');
  await goTo(4, 2);
  await choose('Quick Fix', 'Allow Skill(pie)');
  await staysWhole('.sid-code/settings.json', /"allow": \["Skill\(pie\)"\]/);
});

test('a new skill', async () => {
  await command('skillsp: New Skill');
  await find('.quick-input-list .monaco-list-row', 'claude-code').click();
  await enter('Name, in lowercase', 'pasta');
  await enter('What the skill does', 'Cooks pasta. Use when asked for it.');
  await staysWhole('.claude/skills/pasta/SKILL.md', /^---\r\nname: pasta\r\n/);
});

test('a skill that another program deletes shadows none from its tab, until that is edited', async () => {
  async function otherTab(text) {
    await page.locator('.tab:not(.active)').click();
    await see('.view-line', text);
  }
  await open(join(project, '.opencode/skill/rice/SKILL.md'), 'Rinse the second');
  await command('View: Keep Editor');
  await see('.statusbar-item', 'OpenCode: shadowed');
  await open(join(project, '.opencode/skills/rice/SKILL.md'), 'Rinse the first');
  await command('View: Keep Editor');
  await otherTab('Rinse the second');
  await see('.statusbar-item', 'OpenCode: shadowed');
  rmSync(join(project, '.opencode/skills/rice'), { recursive: true });
  await see('.statusbar-item', 'OpenCode: listed');
  await otherTab('Rinse the first');
  await page.keyboard.press('Control+End');
  await page.keyboard.insertText('Again.');
  await otherTab('Rinse the second');
  await see('.statusbar-item', 'OpenCode: shadowed');
});

test('a rule is fixed in the workspace, after a preview', async () => {
  await open('.claude/agents/baker.md', 'Help out.');
  await goTo(4, 2);
  await choose('Quick Fix...', 'Fix all field-ignored findings');
  const preview = page.locator('.bulk-edit-panel');
  await see('.bulk-edit-panel .monaco-list-row', 'brewer.md');
  await onDisk(helpers('allowed-tools'));
  for (const name of ['baker.md', 'brewer.md']) {
    await find('.bulk-edit-panel .monaco-list-row', name).locator('input[type=checkbox]').check();
  }
  await preview.getByRole('button', { name: 'Apply' }).click();
  await onDisk(helpers('tools'));
});

// This comes last, because it changes a setting.
test('a section is on the disk when refactorings are not saved', async () => {
  const { main, moved, text, whole, split, copy } = manual;
  configure({ 'files.refactoring.autoSave': false });
  await neverLosing(text, [main, moved], async () => {
    await open(main, 'Simmer the gravy');
    await moveSection();
    await see('.tab.active.dirty', 'SKILL.md');
    await onDisk({ ...whole, ...copy });
    await page.keyboard.press('Control+s');
    await onDisk({ ...split, ...copy });
  });
});
