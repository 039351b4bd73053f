// Installs the built extension into code-server, and opens it in Chromium.
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { cpSync, mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { chromium } from 'playwright-core';

export const top = join(import.meta.dirname, '../../..');

const which = (name) => execFileSync('sh', ['-c', 'command -v "$1"', 'sh', name], { encoding: 'utf8' }).trim();

function write(path, content) {
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, content);
}

export async function openWorkbench(files, first) {
  const root = mkdtempSync(join(tmpdir(), 'skillsp-'));
  const project = join(root, 'office');
  cpSync(join(top, 'examples/office'), project, { recursive: true });
  mkdirSync(join(project, '.git'));
  for (const [name, content] of Object.entries(files)) {
    write(join(project, name), content);
  }
  write(join(root, 'data/User/settings.json'), JSON.stringify({
    'workbench.startupEditor': 'none', 'chat.disableAIFeatures': true, 'git.enabled': false, 'files.autoSave': 'off',
    'editor.minimap.enabled': false, 'editor.wordWrap': 'on', 'window.autoDetectColorScheme': true,
    'workbench.secondarySideBar.defaultVisibility': 'hidden', 'security.workspace.trust.banner': 'never', 'editor.hover.above': false,
  }));

  // code-server needs the Node.js that is installed beside it.
  const server = which('code-server');
  const env = { HOME: join(root, 'home'), PATH: `${dirname(server)}:/usr/bin:/bin`, LANG: 'C.UTF-8', EXTENSIONS_GALLERY: '{}' };
  mkdirSync(env.HOME);
  const folders = ['--user-data-dir', join(root, 'data'), '--extensions-dir', join(root, 'extensions')];
  execFileSync(server, [...folders, '--install-extension', join(top, `dist/skillsp-${process.platform}-${process.arch}.vsix`)], { env });
  const child = spawn(server, [...folders, '--bind-addr', '127.0.0.1:0', '--auth', 'none', '--disable-telemetry', '--disable-update-check'], {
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
  page.setDefaultTimeout(45_000);
  const payload = JSON.stringify([['openFile', `vscode-remote://${host}${join(project, first)}`]]);
  await page.goto(`http://${host}/?${new URLSearchParams({ folder: project, payload })}`);

  async function close() {
    await browser.close();
    process.kill(-child.pid);
    await once(child, 'exit');
    rmSync(root, { recursive: true, force: true, maxRetries: 5 });
  }
  return { page, project, close };
}
