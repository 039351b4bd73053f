// What is on the disk, as another program would see it.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { isDeepStrictEqual } from 'node:util';

/** Takes a function, since a test's project is made only in its `before` hook. */
export function diskOf(project, eventually) {
  function read(name) {
    try {
      return readFileSync(join(project(), name), 'utf8');
    } catch (failure) {
      if (failure.code !== 'ENOENT') throw failure;
      return undefined;
    }
  }

  /** Waits until the files have these texts. A file whose text is undefined must not exist. */
  async function onDisk(files) {
    const now = () => Object.fromEntries(Object.keys(files).map((name) => [name, read(name)]));
    await eventually('the files are saved', () => isDeepStrictEqual(now(), files)).catch(() => assert.deepEqual(now(), files));
  }

  /** Runs steps, and fails if it sees a moment at which none of the files has a text. */
  async function neverLosing(text, names, steps) {
    let lost = false;
    const looking = setInterval(() => {
      lost ||= !names.some((name) => read(name)?.includes(text));
    }, 2);
    try {
      await steps();
    } finally {
      clearInterval(looking);
      assert.ok(!lost, `for a moment, ${JSON.stringify(text)} was in no file`);
    }
  }
  return { neverLosing, onDisk, read };
}
