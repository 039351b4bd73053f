import * as vscode from 'vscode';

/** Sets a key for the `when` clauses in package.json. */
export function setContext(key: string, value: unknown): void {
  void vscode.commands.executeCommand('setContext', key, value);
}

/** The file that a command is about. While a page or the log has the focus, it is the one beside them. */
export function fileInView(): vscode.Uri | undefined {
  const { activeTextEditor, visibleTextEditors } = vscode.window;
  return [activeTextEditor, ...visibleTextEditors].map((editor) => editor?.document.uri).find((uri) => uri?.scheme === 'file');
}
