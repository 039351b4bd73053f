import * as vscode from 'vscode';
import type { Server } from './server';

/** Shows the verdict on the skill in the active editor. */
export function showStatus(server: Server): vscode.Disposable {
  const item = vscode.window.createStatusBarItem('skillsp.status', vscode.StatusBarAlignment.Left);
  item.name = 'Skill verdict';
  item.command = 'skillsp.showExplanation';

  async function update(): Promise<void> {
    const editor = vscode.window.activeTextEditor;
    const status = editor && (await server.ask('skillsp/status', editor.document.uri));
    if (editor !== vscode.window.activeTextEditor) {
      return;
    }
    void vscode.commands.executeCommand('setContext', 'skillsp.inSkill', Boolean(status));
    if (!status) {
      item.hide();
      return;
    }
    item.text = `${status.listed ? '$(eye)' : '$(eye-closed)'} ${status.text}`;
    item.tooltip = status.lines.join('\n');
    item.show();
  }

  return vscode.Disposable.from(item, server.onDidChange(update), vscode.window.onDidChangeActiveTextEditor(update));
}
