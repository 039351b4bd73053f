// Installs the built extension into code-server, and opens it in Chromium.
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { cpSync, mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { chromium } from 'playwright-core';

export const top = join(import.meta.dirname, '../../..');

/** How long a test waits for anything, in milliseconds. Only a failure takes that long, or a very busy machine. */
export const patience = 90_000;

const which = (name) => execFileSync('sh', ['-c', 'command -v "$1"', 'sh', name], { encoding: 'utf8' }).trim();

function write(path, content) {
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, content);
}

/** The editor sometimes starts without the folders of its workspace file, and has them after a reload. */
export async function waitForRoots(page) {
  const root = page.locator('.explorer-folders-view .monaco-list-row').first();
  for (let reloads = 0; reloads < 3; reloads++) {
    await page.locator('.monaco-workbench .statusbar').waitFor();
    if (await root.waitFor({ timeout: 15_000 }).then(() => true, () => false)) return;
    await page.reload();
  }
  await root.waitFor();
}

/**
 * Writes files into the project, and opens the first, if one is named. The options:
 * - settings: the user's own.
 * - example: false leaves out the files of examples/office.
 * - folders: the roots of a multi-root workspace, as paths from the project.
 * - lone: true opens no folder.
 * - trusted: true spares the question about trust.
 * `configure` lays other settings over the user's while the editor runs.
 */
export async function openWorkbench(files, first, { settings = {}, example = true, folders: roots, lone = false, trusted = false } = {}) {
  const root = mkdtempSync(join(tmpdir(), 'skillsp-'));
  const project = join(root, 'office');
  if (example) cpSync(join(top, 'examples/office'), project, { recursive: true });
  mkdirSync(join(project, '.git'), { recursive: true });
  for (const [name, content] of Object.entries(files)) {
    write(join(project, name), content);
  }
  const user = {
    'workbench.startupEditor': 'none', 'chat.disableAIFeatures': true, 'git.enabled': false, 'files.autoSave': 'off',
    'editor.minimap.enabled': false, 'editor.wordWrap': 'on', 'window.autoDetectColorScheme': true,
    'workbench.secondarySideBar.defaultVisibility': 'hidden', 'security.workspace.trust.banner': 'never', 'editor.hover.above': false,
    ...settings,
  };
  write(join(root, 'data/User/settings.json'), JSON.stringify(user));
  // A remote editor takes settings of the scope "machine" only from here.
  const configure = (changes) => write(join(root, 'data/Machine/settings.json'), JSON.stringify({ ...settings, ...changes }));
  configure({});
  const workspace = join(root, 'all.code-workspace');
  if (roots) write(workspace, JSON.stringify({ folders: roots.map((folder) => ({ path: join(project, folder) })) }));

  // code-server needs the Node.js that is installed beside it.
  const server = which('code-server');
  const env = { HOME: join(root, 'home'), PATH: `${dirname(server)}:/usr/bin:/bin`, LANG: 'C.UTF-8', EXTENSIONS_GALLERY: '{}' };
  mkdirSync(env.HOME);
  const folders = ['--user-data-dir', join(root, 'data'), '--extensions-dir', join(root, 'extensions')];
  execFileSync(server, [...folders, '--install-extension', join(top, `dist/skillsp-${process.platform}-${process.arch}.vsix`)], { env });
  const flags = ['--bind-addr', '127.0.0.1:0', '--auth', 'none', '--disable-telemetry', '--disable-update-check'];
  const child = spawn(server, [...folders, ...flags, ...(trusted ? ['--disable-workspace-trust'] : [])], {
    env, detached: true, stdio: ['ignore', 'pipe', 'inherit'],
  });
  const host = await new Promise((resolve, reject) => {
    child.on('exit', () => reject(new Error('code-server ended')));
    child.stdout.on('data', (output) => {
      const address = /listening on http:\/\/([\d.:]+)/.exec(output);
      if (address) resolve(address[1]);
    });
  });

  const browser = await chromium.launch({ executablePath: which('chromium'), env, args: ['--disable-gpu', '--disable-quic'] });
  const page = await browser.newPage({ viewport: { width: 1440, height: 620 }, colorScheme: 'light' });
  page.setDefaultTimeout(patience);
  const payload = JSON.stringify(first ? [['openFile', `vscode-remote://${host}${join(project, first)}`]] : []);
  const opened = lone ? { ew: 'true' } : roots ? { workspace } : { folder: project };
  await page.goto(`http://${host}/?${new URLSearchParams({ ...opened, payload })}`);
  await page.locator('.monaco-workbench .statusbar').waitFor();
  if (roots) await waitForRoots(page);

  async function close() {
    await browser.close();
    process.kill(-child.pid);
    await once(child, 'exit');
    rmSync(root, { recursive: true, force: true, maxRetries: 5 });
  }
  // The path of this editor's own extensions is in no other process's name.
  const killServer = () =>
    process.kill(Number(execFileSync('pgrep', ['-f', `^${join(root, 'extensions')}/.*/skillsp serve`], { encoding: 'utf8' })), 'SIGKILL');
  return { page, project, configure, killServer, close };
}
