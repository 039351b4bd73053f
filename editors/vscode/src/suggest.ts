import * as vscode from 'vscode';
import type { Server } from './server';

/** Opens the list of proposals. With `auto`, an empty one stays shut. */
export const suggestCommand = { title: 'Suggest', command: 'editor.action.triggerSuggest', arguments: [{ auto: true }] };

/** Whether completion is shut only by VS Code's default for Markdown, and not by the user's choice. */
function isOffByDefault(document: vscode.TextDocument): boolean {
  const set = vscode.workspace.getConfiguration('editor', document).inspect('quickSuggestions');
  const chosen = set?.globalLanguageValue ?? set?.workspaceLanguageValue ?? set?.workspaceFolderLanguageValue;
  return document.languageId === 'markdown' && document.uri.scheme === 'file' && chosen === undefined;
}

/** Opens completion at a word's first letter in Markdown, if the server has proposals there. In prose it has none. */
export function suggestWhileTyping(server: Server): vscode.Disposable {
  return vscode.workspace.onDidChangeTextDocument(async ({ document, reason, contentChanges: [change] }) => {
    const editor = vscode.window.activeTextEditor;
    if (editor?.document !== document || reason !== undefined || !change || !/^\w$/.test(change.text) || !isOffByDefault(document)) {
      return;
    }
    const { start } = change.range;
    if (/\w$/.test(document.lineAt(start).text.slice(0, start.character)) || !(await server.proposes(document, start.translate(0, 1)))) {
      return;
    }
    // The typing may have gone on.
    if (vscode.window.activeTextEditor === editor && /^[\w-]+$/.test(document.getText(new vscode.Range(start, editor.selection.active)))) {
      await vscode.commands.executeCommand(suggestCommand.command, ...suggestCommand.arguments);
    }
  });
}
