#!/usr/bin/env node
// Runs the program from this platform's package, and ends as it ends.
'use strict';
const { spawn } = require('node:child_process');

const platform = `skillsp-${process.platform}-${process.arch}`;

/**
 * @param {string} reason
 * @returns {never}
 */
function fail(reason) {
  console.error(`skillsp: ${reason}`);
  process.exit(2);
}

/** @returns {string} */
function program() {
  try {
    return require.resolve(`${platform}/skillsp${process.platform === 'win32' ? '.exe' : ''}`);
  } catch {
    fail(`the package ${platform} is not installed. Put ${platform}-VERSION.tgz beside skillsp.tgz, and install skillsp.tgz again with npm, without --omit=optional.`);
  }
}

const child = spawn(program(), process.argv.slice(2), { stdio: 'inherit' });
child.on('error', (error) => fail(error.message));

/** @type {NodeJS.Signals[]} */
const signals = ['SIGINT', 'SIGTERM', 'SIGHUP'];
for (const signal of signals) {
  // On Windows the console tells the program too, and kill() would end it at once, perhaps in the middle of a fix.
  process.on(signal, () => process.platform === 'win32' || child.kill(signal));
}
child.on('exit', (status, signal) => {
  process.exitCode = status ?? 2;
  if (signal) {
    process.removeAllListeners(signal);
    process.kill(process.pid, signal);
  }
});
