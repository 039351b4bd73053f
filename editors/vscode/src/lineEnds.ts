// VS Code converts the text of a new file to its own default line ends. These keep the server's.
import { existsSync } from 'node:fs';
import * as vscode from 'vscode';
import { TextDocumentEdit, type Middleware, type WorkspaceMiddleware } from 'vscode-languageclient/node';

function keepIfNew(edit: vscode.WorkspaceEdit, file: vscode.Uri, text = ''): void {
  if (text.includes('\n') && !existsSync(file.fsPath)) {
    edit.set(file, [vscode.TextEdit.setEndOfLine(text.includes('\r\n') ? vscode.EndOfLine.CRLF : vscode.EndOfLine.LF)]);
  }
}

export const keepLineEndsOfActions: Middleware['provideCodeActions'] = async (document, range, context, token, next) => {
  const actions = await next(document, range, context, token);
  for (const action of actions ?? []) {
    if (action instanceof vscode.CodeAction && action.edit) {
      for (const [file, [first]] of action.edit.entries()) {
        keepIfNew(action.edit, file, first?.newText);
      }
    }
  }
  return actions;
};

export const keepLineEndsOfCommands: WorkspaceMiddleware['handleApplyEdit'] = async (params, next) => {
  const ends = new vscode.WorkspaceEdit();
  for (const { textDocument, edits: [first] } of (params.edit.documentChanges ?? []).filter((step) => TextDocumentEdit.is(step))) {
    keepIfNew(ends, vscode.Uri.parse(textDocument.uri), first && 'newText' in first ? first.newText : undefined);
  }
  const result = await next(params, new vscode.CancellationTokenSource().token);
  if ('applied' in result && result.applied && ends.size > 0) {
    await vscode.workspace.applyEdit(ends);
  }
  return result;
};
