import * as vscode from 'vscode';
import { plain } from './icons';
import type { Server } from './server';
import { TestRunner } from './testrun';

/** One skill in the answer to `skillsp/tests`. */
interface TestedSkill {
  label: string;
  detail: string;
  uri: string;
  problem: string;
  requests: { id: string; label: string; location: { uri: string; range: Record<'start' | 'end', { line: number; character: number }> } }[];
}

function fill(controller: vscode.TestController, skills: TestedSkill[]): void {
  const itemIn = (items: vscode.TestItemCollection, id: string, label: string, uri: string): vscode.TestItem =>
    items.get(id) ?? controller.createTestItem(id, plain(label), vscode.Uri.parse(uri));
  controller.items.replace(skills.map(({ label, detail, uri, problem, requests }) => {
    const skill = itemIn(controller.items, uri, label, uri);
    skill.description = detail;
    skill.error = problem;
    skill.children.replace(requests.map(({ id, label, location: { uri, range: { start, end } } }, index) => {
      const request = itemIn(skill.children, id, label, uri);
      request.label = plain(label);
      request.range = new vscode.Range(start.line, start.character, end.line, end.character);
      request.sortText = String(index).padStart(6, '0');
      return request;
    }));
    return skill;
  }));
}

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
    runner.keepOnly(new Set(skills.flatMap(({ requests }) => requests.map(({ id }) => id))));
    fill(runner.controller, skills);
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
