import * as vscode from 'vscode';
import { createSkill } from './create';
import { Reports } from './reports';
import { Server, type Row } from './server';
import { showSkills } from './skills';
import { showStatus } from './status';

let running: Server | undefined;

/** The file that a command is about: a row of the view, a tab, or the active editor. */
function fileOf(from?: Partial<Pick<Row, 'uri'>> | vscode.Uri): vscode.Uri | undefined {
  if (from instanceof vscode.Uri) {
    return from;
  }
  return from?.uri === undefined ? vscode.window.activeTextEditor?.document.uri : vscode.Uri.parse(from.uri);
}

export async function activate(context: vscode.ExtensionContext): Promise<void> {
  const bundled = context.asAbsolutePath(process.platform === 'win32' ? 'dist/skillsp.exe' : 'dist/skillsp');
  const server = new Server(bundled, {
    // A lens opens the live explanation, not the server's temporary file.
    executeCommand: (command, args: unknown[], next): unknown =>
      command === 'skillsp.explain' ? vscode.commands.executeCommand('skillsp.showExplanation', ...args) : next(command, args),
  });
  const reports = new Reports(server);
  running = server;

  context.subscriptions.push(
    reports.register(),
    showStatus(server),
    showSkills(server),
    vscode.commands.registerCommand('skillsp.showExplanation', (from?: Row | vscode.Uri) => reports.show('Explanation', fileOf(from))),
    vscode.commands.registerCommand('skillsp.showSummary', () => reports.show('Summary', fileOf())),
    vscode.commands.registerCommand('skillsp.fixAll', () =>
      vscode.commands.executeCommand('editor.action.sourceAction', { kind: 'source.fixAll.skillsp', apply: 'first' }),
    ),
    vscode.commands.registerCommand('skillsp.newSkill', createSkill),
    vscode.commands.registerCommand('skillsp.restart', () => server.restart()),
    vscode.workspace.onDidChangeConfiguration(async (event) => {
      if (event.affectsConfiguration('skillsp.path')) {
        await server.restart();
      }
    }),
  );
  await server.restart();
}

export function deactivate(): Promise<void> | undefined {
  return running?.stop();
}
