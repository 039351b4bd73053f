// What the editor says while the server is down, and about the plugins that count.
import assert from 'node:assert/strict';
import { existsSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { after, afterEach, before, test } from 'node:test';
import { actionsOn } from './actions.mjs';
import { openWorkbench, top } from './workbench.mjs';

const skill = (name, words) => `---\nname: ${name}\ndescription: Does ${name}. ${'Use when asked. '.repeat(words)}\n---\nGo.\n`;
const first = 'plugins/tea/skills/brew/SKILL.md';
const files = { [first]: skill('brew', 50) };
for (const name of ['tea', 'bakery']) {
  files[`plugins/${name}/.claude-plugin/plugin.json`] = JSON.stringify({ name });
}
for (let i = 0; i < 40; i++) {
  files[`plugins/bakery/skills/bake-${i}/SKILL.md`] = skill(`bake-${i}`, 50);
}

let page, project, configure, close;
const { command, eventually, find, see, shoot } = actionsOn(() => page);
const status = (text) => see('.statusbar-item', text);
const pidFile = () => join(project, '../pid');

/** Points skillsp.path at a script, and returns the process that the script names. */
async function runScript(name, script) {
  rmSync(pidFile(), { force: true });
  const path = join(project, '..', name);
  writeFileSync(path, `#!/bin/sh\n${script}\n`, { mode: 0o755 });
  configure({ 'skillsp.path': path });
  await eventually(`${name} runs`, () => existsSync(pidFile()) && readFileSync(pidFile(), 'utf8').endsWith('\n'));
  return Number(readFileSync(pidFile(), 'utf8'));
}
const runServer = (name) => runScript(name, `echo $$ > '${pidFile()}'; exec '${join(top, 'editors/vscode/dist/skillsp')}' "$@"`);
const runSilent = (name) => runScript(name, `sleep 600 & echo $! > '${pidFile()}'; wait`);

function isGone(pid) {
  try {
    return /\) Z /.test(readFileSync(`/proc/${pid}/stat`, 'utf8'));
  } catch {
    return true;
  }
}

async function tooltip(item, text) {
  // A tooltip closes when its item changes.
  await eventually(`the tooltip says ${text}`, async () => {
    await page.keyboard.press('Escape');
    await page.mouse.move(700, 10);
    await find('.statusbar-item', item).hover();
    return find('.monaco-hover', text).waitFor({ timeout: 3000 }).then(() => true, () => false);
  });
}

before(async () => {
  ({ page, project, configure, close } = await openWorkbench(files, first, { example: false, trusted: true }));
});
afterEach((t) => shoot(t.name));
after(() => close?.());

test("by default only the file's own plugin counts", async () => {
  await status('Claude Code: listed');
  await tooltip('Claude Code: listed', "Plugins counted as installed: tea (this file's own).");
  assert.doesNotMatch(await find('.codelens-decoration', 'listed as tea:brew').innerText(), /cut/);
});

test('a chosen plugin shares the budget', async () => {
  await tooltip('Claude Code: listed', 'Choose Plugins');
  await find('.monaco-hover a', 'Choose Plugins').click();
  await find('.quick-input-list .monaco-list-row', 'bakery').click();
  await shoot('choose-plugins');
  await find('.quick-input-widget .monaco-button', 'OK').click();
  await see('.codelens-decoration', ', cut');
  await tooltip('Claude Code: listed', "tea (this file's own) and bakery.");
  assert.deepEqual(JSON.parse(readFileSync(join(project, '.vscode/settings.json'), 'utf8')), { 'skillsp.plugins': ['bakery'] });
});

let pid;
test('another path restarts without an error', async () => {
  const old = await runServer('one');
  await status('Claude Code: listed');
  pid = await runServer('two');
  await status('Claude Code: listed');
  await eventually('the old server has ended', () => isGone(old));
  assert.equal(await page.locator('.notification-toast .codicon-error').count(), 0);
});

test('a server that dies is shown as stopped', async () => {
  await page.emulateMedia({ colorScheme: 'dark' });
  process.kill(pid, 'SIGKILL');
  await tooltip('skillsp: stopped', 'was terminated by SIGKILL');
  await find('.codelens-decoration', 'listed').waitFor({ state: 'hidden' });
  await shoot('stopped');
  await find('.statusbar-item', 'skillsp: stopped').click();
  await find('.notification-toast .monaco-button', 'Restart Server').click();
  await status('Claude Code: listed');
});

test('a program that is missing or exits names the setting', async () => {
  configure({ 'skillsp.path': join(project, 'absent') });
  await tooltip('skillsp: stopped', 'absent) was not found');
  await runScript('quitter', `echo $$ > '${pidFile()}'; echo 'no licence' >&2; exit 3`);
  await tooltip('skillsp: stopped', 'quitter) exited with status 3');
  await see('.monaco-hover', 'skillsp.path');
  await command('skillsp: Show Log');
  await see('.output-view .view-line', 'no licence');
  await see('.output-view .view-line', 'exited');
  await shoot('failed-start');
  assert.doesNotMatch(await page.locator('.output-view .view-lines').innerText(), /extension\.js/);
  await command('View: Focus First Editor Group');
});

test('a program that never answers times out, and blocks no restart', async () => {
  const abandoned = await runSilent('mute');
  await status('skillsp: starting');
  const late = await runSilent('deaf');
  await eventually('the first is ended', () => isGone(abandoned));
  await tooltip('skillsp: stopped', 'deaf) did not answer within 15 seconds');
  await eventually('the second is ended', () => isGone(late));
  configure({});
  await status('Claude Code: listed');
});
