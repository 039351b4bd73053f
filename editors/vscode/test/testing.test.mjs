// Trigger tests against a scripted endpoint, Try a Request, and New Skill.
import assert from 'node:assert/strict';
import { once } from 'node:events';
import { existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { json } from 'node:stream/consumers';
import { after, afterEach, before, test } from 'node:test';
import { actionsOn, skill } from './actions.mjs';
import { openWorkbench, waitForRoots } from './workbench.mjs';

const key = 'sk-of-the-editor-test';
const mail = '.claude/skills/mail/SKILL.md';
// Another tool's file, until its first letter is deleted.
const requests = '{"Xevals": [\r\n{"prompt": "sort my inbox"},\r\n{"prompt": "sort the calendar $(zap)", "should_trigger": false}\r\n]}';
let page, project, configure, killServer, close, address;
const { command, enter, eventually, find, goTo, quickly, see, shoot } = actionsOn(() => page);

// It wants the key, and always chooses mail. The model "slow" leaves one request unanswered.
const calls = [];
const endpoint = createServer(async (request, response) => {
  const body = await json(request);
  const call = { path: request.url, key: request.headers.authorization };
  calls.push(call);
  if (call.key !== `Bearer ${key}`) {
    response.writeHead(401).end();
  } else if (body.model === 'slow' && body.messages[1].content.includes('calendar')) {
    response.on('close', () => (call.dropped = true));
  } else {
    response.end(JSON.stringify({ choices: [{ message: { tool_calls: [{ function: { name: 'skill', arguments: '{"id": "mail"}' } }] } }] }));
  }
});

const input = () => page.locator('.quick-input-box input');
const pickRow = '.quick-input-list .monaco-list-row';
const testRow = '.test-explorer .monaco-list-row';
const state = (text, words) => find(`${testRow}[aria-label*="${words}"]`, text).waitFor();
const retired = (text) => find(`${testRow}:has(.retired)`, text).waitFor();

async function askModel() {
  await command('Notifications: Clear All Notifications');
  await find(testRow, '.claude/skills').click({ button: 'right' });
  await find('.monaco-menu .action-item', 'Execute Using Profile').waitFor();
  await eventually('the profiles are offered', async () => {
    await find('.monaco-menu .action-item', 'Execute Using Profile').click({ timeout: 1000 }).catch(() => {});
    return find(pickRow, 'Ask the Model').isVisible();
  });
  await find(pickRow, 'Ask the Model').click();
}

const logs = () => readdirSync(join(project, '../data/logs'), { recursive: true, withFileTypes: true })
  .filter((entry) => entry.isFile()).map((entry) => readFileSync(join(entry.parentPath, entry.name), 'utf8')).join('');

async function choose(path, model) {
  configure({ 'skillsp.test.endpoint': address + path, 'skillsp.test.model': model });
  await eventually('the settings arrive', () => new RegExp(`"endpoint": "${address + path}",\\s+"model": "${model}"`).test(logs()));
}

before(async () => {
  await once(endpoint.listen(0, '127.0.0.1'), 'listening');
  address = `http://127.0.0.1:${endpoint.address().port}`;
  ({ page, project, configure, killServer, close } = await openWorkbench({
    [mail]: skill('mail', 'Sorts the inbox. Use when asked to tidy mail.'),
    '.claude/skills/mail/evals/trigger.json': requests,
    '.claude/skills/calendar/SKILL.md': skill('calendar', 'Plans the calendar. Use when asked about a calendar.'),
    '.claude/skills/letters/SKILL.md': skill('letters',
      'Writes a long reply in a kind tone. Use when asked to answer an invitation, a complaint or a calendar.'),
    '.vscode/settings.json': JSON.stringify({
      skillsp: { path: '/bin/false' }, 'skillsp.test.endpoint': `${address}/theirs`, 'skillsp.test.model': 'flat', 'skillsp.trace.server': 'verbose',
    }),
  }, mail, { example: false, trusted: true }));
});
afterEach((t) => shoot(`testing-${t.name}`));
after(async () => {
  endpoint.close();
  endpoint.closeAllConnections();
  await close?.();
});

test('the Testing view comes with the first evals file', async () => {
  await see('.statusbar-item', 'listed');
  const icon = page.locator('.activitybar [aria-label^="Testing"]');
  assert.equal(await icon.count(), 0);
  await quickly('trigger.json', 'trigger.json');
  await see('.view-line', 'sort my inbox');
  await goTo(1, 3);
  await page.keyboard.press('Delete');
  await icon.first().click();
  await see(testRow, '.claude/skills');
  await command('Test: Run All Tests');
  await state('.claude/skills', 'Skipped');
  await find(testRow, '.claude/skills').click();
  await page.keyboard.press('ArrowRight');
  await see(testRow, 'by words: rank 1');
  await see(testRow, 'Not for: sort the calendar $(zap)');
  await see(testRow, 'behind calendar');
});

test('a test follows its line, and its lens opens the ranking', async () => {
  await command('View: Focus First Editor Group');
  await goTo(1, 12);
  await page.keyboard.press('Enter');
  await eventually('the test has moved', async () => {
    await find(testRow, 'Not for').dblclick({ position: { x: 80, y: 10 } });
    return find('.statusbar-item', 'Ln 4,').isVisible();
  });
  await see(testRow, 'behind calendar');
  await find('.codelens-decoration a', 'By words: rank 1').click();
  await see(pickRow, 'inbox');
  assert.equal(await input().inputValue(), 'sort my inbox');
  await page.keyboard.press('Escape');
});

test('a workspace cannot name the endpoint or the program, or go online', async () => {
  await command('Developer: Set Log Level');
  await find(pickRow, 'Trace').waitFor();
  await input().fill('skillsp');
  await find(pickRow, 'skillsp').click();
  await find(pickRow, 'Trace').click();
  await askModel();
  await see('.notification-list-item', 'in your user settings');

  const nested = { online: true, test: { endpoint: `${address}/theirs`, model: 'theirs' }, trace: { server: 'verbose' } };
  writeFileSync(join(project, '.vscode/settings.json'), JSON.stringify({ skillsp: { path: '/bin/false', ...nested } }));
  await eventually('the nested settings arrive', () => logs().includes('"model": "theirs"'));
  await askModel();
  await see('.notification-list-item', 'in your user settings');
  assert.deepEqual(calls, []);
  assert.match(logs(), /"online": false/);
  assert.doesNotMatch(logs(), /"online": true/);
  writeFileSync(join(project, '.vscode/settings.json'), '{"skillsp": {"path": "/bin/false"}, "skillsp.trace.server": "verbose"}');
});

test('a refused call is an error', async () => {
  await choose('/v1', 'quick');
  await askModel();
  await see('.notification-list-item', 'needs a key');
  await state('sort my inbox', 'Errored');
  await state('Not for', 'Errored');
});

test('the model chooses, and the key stays out of the logs', async () => {
  await find('.notification-list-item .monaco-button', 'Set Key').click();
  await enter(`${address}/v1`, key);
  await see('.statusbar-item', 'The key is stored');
  await askModel();
  await state('quick chose mail', 'Passed');
  await state('quick chose mail, but should not', 'Failed');
  await eventually('the run is traced', () => logs().includes('"apiKey": "***"'));
  assert.ok(!logs().includes(key));
});

test('an edit of a description outdates the results', async () => {
  await quickly('calendar/SKILL.md', 'SKILL.md');
  await see('.view-line', 'Plans the calendar');
  await state('quick chose mail', 'Passed');
  await goTo(3, 14);
  await page.keyboard.type('Now ');
  await retired('sort my inbox');
  await retired('.claude/skills');
  await find(testRow, 'chose').waitFor({ state: 'hidden' });
  await page.emulateMedia({ colorScheme: 'dark' });
  await page.locator('.monaco-workbench.vs-dark').waitFor();
});

test('a run shows its progress, and is cancelled', async () => {
  await choose('/v1', 'slow');
  await askModel();
  await see('.statusbar-item', 'Asking slow: 1 of 2');
  await command('Test: Cancel Test Run');
  await eventually('the call is dropped', () => calls.some((call) => call.dropped));
  await state('slow chose mail', 'Passed');
  await state('Not for', 'Skipped');
});

test('the key goes to its own endpoint only, until it is cleared', async () => {
  await choose('/other', 'quick');
  await askModel();
  await see('.notification-list-item', '/other needs a key');
  await command('skillsp: Clear the Key');
  await see('.statusbar-item', 'The key is cleared');
  await choose('/v1', 'last');
  await askModel();
  await see('.notification-list-item', '/v1 needs a key');
});

test('a request is ranked while it is typed', async () => {
  await command('skillsp: Try a Request');
  await see('.quick-input-title', 'Try a Request');
  await page.keyboard.type('letters');
  await see(pickRow, 'letters');
  await input().fill('');
  await page.keyboard.type('letters to sort in my inbox, tidy mail');
  await see(`${pickRow}[data-index="0"]`, 'tidy');
  await see(`${pickRow}[data-index="0"]`, 'Claude Code');
  await see(`${pickRow}[data-index="1"]`, 'letters');
  await shoot('testing-request');
  await page.keyboard.press('Enter');
  await see('.view-line', 'Sorts the inbox');
});

test('a new skill keeps what was typed', async () => {
  const description = 'Plans a week. Use when asked to plan.';
  await command('skillsp: New Skill');
  await find(pickRow, 'claude-code').click();
  await enter('Name', 'mail');
  await see('.quick-input-message', 'already exists');
  assert.equal(await input().inputValue(), 'mail');
  await shoot('testing-new');
  await input().fill('plan');
  await page.keyboard.press('Enter');
  await see('.quick-input-message', 'What the skill does');
  await input().fill(description);
  await find('.view-line', 'Do it.').click({ position: { x: 5, y: 5 } });
  await page.locator('.quick-input-titlebar [aria-label^="Back"]').click();
  await see('.quick-input-title', '2/3');
  assert.equal(await input().inputValue(), 'plan');

  await command('skillsp: New Skill'); // the palette has closed the form
  await see(`${pickRow}.focused`, 'claude-code');
  await page.keyboard.press('Enter');
  await enter('Name', 'plan');
  await see('.quick-input-title', '3/3');
  assert.equal(await input().inputValue(), description);
  await page.keyboard.press('Enter');
  const made = join(project, '.claude/skills/plan/evals/trigger.json');
  await eventually('the files are saved', () => existsSync(made) && readFileSync(made, 'utf8').includes('query'));
  await see('.view-line', 'Plans a week');
  await see(testRow, 'plan');
});

test('no result looks current once the server has stopped', async () => {
  await command('Test: Run All Tests');
  await see(testRow, 'by words: rank 1');
  killServer();
  await see(testRow, 'skillsp has stopped');
  await retired('sort my inbox');
  await find(testRow, 'by words').waitFor({ state: 'hidden' });
});

test('a folder of a multi-root workspace cannot name the endpoint', async () => {
  const theirs = { endpoint: `${address}/theirs`, model: 'theirs' };
  const workspace = join(project, '../two.code-workspace');
  configure({});
  writeFileSync(join(project, '.vscode/settings.json'), JSON.stringify({ 'skillsp.test.endpoint': theirs.endpoint, skillsp: { test: theirs } }));
  writeFileSync(workspace, JSON.stringify({ folders: [{ path: project }, { path: join(project, '../home') }] }));
  page.on('dialog', (dialog) => dialog.accept()); // files are unsaved
  await page.goto(new URL(`/?${new URLSearchParams({ workspace })}`, page.url()).href);
  await waitForRoots(page);
  await page.locator('.activitybar [aria-label^="Testing"]').first().click();
  await see(testRow, 'office/.claude/skills');
  await askModel();
  await see('.notification-list-item', 'in your user settings');
  assert.ok(calls.every(({ path }) => !path.startsWith('/theirs')));
});
