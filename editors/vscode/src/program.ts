import { spawn, type ChildProcessWithoutNullStreams } from 'node:child_process';
import { createInterface } from 'node:readline';

const windows = process.platform === 'win32';

/** One run of `skillsp serve`. */
export class Program {
  readonly child: ChildProcessWithoutNullStreams;
  /** Says how it ended, as in "exited with status 1". */
  readonly ended: Promise<string>;

  constructor(command: string, log: (line: string) => void) {
    // In a group of its own, a wrapper script can be ended with what it started.
    this.child = spawn(command, ['serve'], { detached: !windows, windowsHide: true });
    this.ended = new Promise((resolve) => {
      this.child.on('error', ({ code }: NodeJS.ErrnoException) => {
        resolve(code === 'ENOENT' ? 'was not found' : `cannot be run (${String(code)})`);
      });
      this.child.on('exit', (status, signal) => {
        resolve(signal ? `was terminated by ${signal}` : `exited with status ${String(status)}`);
      });
    });
    createInterface(this.child.stderr).on('line', log);
  }

  /** Ends the program and what it started. */
  kill(): void {
    const { pid, exitCode } = this.child;
    if (pid === undefined) {
      return;
    }
    if (windows) {
      if (exitCode === null) {
        spawn('taskkill', ['/T', '/F', '/PID', String(pid)], { windowsHide: true }).on('error', () => this.child.kill());
      }
      return;
    }
    try {
      process.kill(-pid, 'SIGKILL');
    } catch {
      // Nothing of it is left.
    }
  }
}
