// @ts-check
// Builds dist/skillsp-TARGET.vsix at the top of the repository, with the server inside.
// Usage: node build.mjs [TARGET], such as darwin-arm64. The default is this machine.
import { execFileSync, execSync } from 'node:child_process';
import { copyFileSync, mkdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';

/** @type {Record<string, string>} */
const systems = { linux: 'linux', alpine: 'linux', darwin: 'darwin', win32: 'windows' };
/** @type {Record<string, string>} */
const processors = { x64: 'amd64', arm64: 'arm64' };

const target = process.argv[2] ?? `${process.platform}-${process.arch}`;
const [system = '', processor = ''] = target.split('-');
const [GOOS, GOARCH] = [systems[system], processors[processor]];
if (!GOOS || !GOARCH) {
  console.error(`There is no target ${target}. Join one of ${Object.keys(systems).join(', ')} to x64 or arm64, as in darwin-arm64.`);
  process.exit(2);
}

const here = import.meta.dirname;
const top = join(here, '../..');
const bundle = join(here, 'dist');
execSync('npm ci --ignore-scripts --no-audit --no-fund', { cwd: here, stdio: 'inherit' });
rmSync(bundle, { recursive: true, force: true });
execFileSync('go', ['build', '-trimpath', '-ldflags=-s -w', '-o', join(bundle, GOOS === 'windows' ? 'skillsp.exe' : 'skillsp'), '.'], {
  cwd: top, stdio: 'inherit', env: { ...process.env, GOOS, GOARCH, CGO_ENABLED: '0' },
});
copyFileSync(join(top, 'LICENSE'), join(bundle, 'LICENSE'));

const { build } = await import('esbuild');
await build({ entryPoints: [join(here, 'src/extension.ts')], bundle: true, minify: true, platform: 'node', external: ['vscode'], outdir: bundle });
const { createVSIX } = await import('@vscode/vsce');
mkdirSync(join(top, 'dist'), { recursive: true });
await createVSIX({
  cwd: here, target, packagePath: join(top, 'dist', `skillsp-${target}.vsix`), dependencies: false, allowMissingRepository: true, skipLicense: true,
});
