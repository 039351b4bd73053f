import * as vscode from 'vscode';
import type { Server } from './server';
import type { TestedSkill } from './testrows';
import { TestRunner } from './testrun';

/** Keeps the trigger tests in the Testing view. */
export function showTests(server: Server, secrets: vscode.SecretStorage): vscode.Disposable {
  // Made with the first test, since a controller alone brings the Testing view into the activity bar.
  let runner: TestRunner | undefined;
  let turn = 0;

  async function refresh(): Promise<void> {
    const mine = ++turn;
    if (server.state.kind !== 'running') {
      runner?.outdateAll();
      runner?.controller.items.forEach((skill) => {
        skill.description = server.state.kind === 'stopped' ? 'skillsp has stopped' : 'skillsp is starting';
      });
      return;
    }
    const skills = await server.send<TestedSkill[]>('skillsp/tests', {});
    if (mine !== turn || !skills || (skills.length === 0 && !runner)) {
      return;
    }
    runner ??= new TestRunner(server, secrets);
    runner.rows.fill(skills);
    await runner.outdateChanged();
  }

  return vscode.Disposable.from(
    server.onDidChange(refresh),
    vscode.workspace.onDidChangeConfiguration((event) => {
      if (event.affectsConfiguration('skillsp.test')) {
        runner?.outdateAll();
      }
    }),
    { dispose: () => runner?.controller.dispose() },
  );
}
