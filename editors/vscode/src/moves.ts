// VS Code moves a file on the disk at once, but edits only buffers, and a moved
// file has no history. This keeps the two halves of such a change together.
import { basename } from 'node:path';
import * as vscode from 'vscode';
import * as lsp from 'vscode-languageclient/node';
import { Saves } from './saves';

interface Move {
  oldUri: string | vscode.Uri;
  newUri: string | vscode.Uri;
}

const keyOf = (from: string | vscode.Uri, to: string | vscode.Uri): string => `${from.toString()} ${to.toString()}`;

/** Where a file is once the moves are made. */
export function after(moves: readonly Move[], uri: string): string {
  return moves.reduce((at, { oldUri, newUri }) => {
    const from = oldUri.toString();
    return `${at}/`.startsWith(`${from}/`) ? newUri.toString() + at.slice(from.length) : at;
  }, uri);
}

const unsaved = (uri: string): boolean => vscode.workspace.textDocuments.some((document) => document.isDirty && document.uri.toString() === uri);

const textSteps = (edit: lsp.WorkspaceEdit): lsp.TextDocumentEdit[] => (edit.documentChanges ?? []).filter((step) => lsp.TextDocumentEdit.is(step));

const filesOf = (edit: lsp.WorkspaceEdit): string[] => textSteps(edit).map((step) => step.textDocument.uri);

const movesOf = (edit: lsp.WorkspaceEdit): lsp.RenameFile[] => (edit.documentChanges ?? []).filter((step) => lsp.RenameFile.is(step));

/** Whether the server read a file from the disk although its buffer differs, so that the step's positions may be wrong. */
function isStale(edit: lsp.WorkspaceEdit, { textDocument: { uri } }: lsp.TextDocumentEdit): boolean {
  return unsaved(uri) && textSteps(edit).every(({ textDocument }) => textDocument.uri !== uri || textDocument.version === null);
}

const saveFirst = ({ textDocument: { uri } }: lsp.TextDocumentEdit): string => `Save ${basename(vscode.Uri.parse(uri).path)} first, because it also needs to be updated.`;

/** Saves the edits that go with a move, and lets Undo take both back. */
export class Moves {
  /** For each move that the server has seen, the files that it edits, before and after it. */
  private readonly edited = new Map<string, { from: string; to: string }[]>();
  /** The files whose edits are about to be undone, since their move was. */
  private undoing = new Set<string>();
  private readonly saves = new Saves();

  readonly sendRequest: NonNullable<lsp.Middleware['sendRequest']> = async (type, params, token, next) => {
    const answer = await next(type, params, token);
    const method = typeof type === 'string' ? type : type.method;
    if (answer && method === lsp.RenameRequest.method) {
      this.prepareRename(answer, params as lsp.RenameParams);
    } else if (answer && method === lsp.WillRenameFilesRequest.method) {
      this.prepareFollowing(answer, params as lsp.RenameFilesParams);
    }
    return answer;
  };

  /** Saves a refactoring in place of the editor, which would leave out a lone file, and would not have Undo wait. */
  readonly handleApplyEdit: NonNullable<lsp.WorkspaceMiddleware['handleApplyEdit']> = async ({ metadata, ...params }, next) => {
    const stale = textSteps(params.edit).find((step) => isStale(params.edit, step));
    if (stale) {
      return { applied: false, failureReason: saveFirst(stale) };
    }
    const editor = vscode.window.activeTextEditor;
    const { line = 0, character = 0 } = editor?.selection.active ?? {};
    this.prepare(params.edit, editor && { textDocument: { uri: editor.document.uri.toString() }, position: { line, character } });
    const result = await next(params, new vscode.CancellationTokenSource().token);
    // The files of a move are saved once it is reported.
    if (metadata?.isRefactoring && 'applied' in result && result.applied && movesOf(params.edit).length === 0) {
      await Promise.all(filesOf(params.edit).map((uri) => this.saves.save(vscode.Uri.parse(uri))));
    }
    return result;
  };

  private prepareRename(edit: lsp.WorkspaceEdit, cursor: lsp.TextDocumentPositionParams): void {
    const stale = textSteps(edit).find((step) => isStale(edit, step));
    if (stale) {
      throw new lsp.ResponseError(lsp.LSPErrorCodes.RequestFailed, saveFirst(stale));
    }
    this.prepare(edit, cursor);
  }

  /** The editor also asks in the middle of a rename, when a stale step would be made a second time. */
  private prepareFollowing(edit: lsp.WorkspaceEdit, { files }: lsp.RenameFilesParams): void {
    edit.documentChanges = textSteps(edit).filter((step) => !isStale(edit, step));
    if (edit.documentChanges.length > 0) {
      // A file that has unsaved work is left to its author. A rename or an action has the editor save it anyway.
      this.remember(filesOf(edit).filter((uri) => !unsaved(uri)), files);
    }
  }

  private prepare(edit: lsp.WorkspaceEdit, cursor: lsp.TextDocumentPositionParams | undefined): void {
    const moves = movesOf(edit);
    this.remember(filesOf(edit), moves);
    if (moves.length === 0 || !cursor) {
      return;
    }
    const { textDocument, position } = cursor;
    // An empty snippet is the one edit that gets into a file's history and changes nothing.
    const nothing: lsp.SnippetTextEdit = { range: { start: position, end: position }, snippet: { kind: 'snippet', value: '$0' } };
    const touch = (uri: string): lsp.TextDocumentEdit => ({ textDocument: { uri, version: null }, edits: [nothing] });
    const edited = new Set(filesOf(edit));
    if (edited.size === 1 && !edited.has(textDocument.uri)) {
      // Undo opens a closed file again only for an edit of several files.
      edit.documentChanges?.unshift(touch(textDocument.uri));
    }
    const uri = after(moves, textDocument.uri);
    if (uri !== textDocument.uri || !edited.has(uri)) {
      // Undo starts from the open file's history.
      edit.documentChanges?.push(touch(uri));
    }
  }

  private remember(files: string[], moves: Move[]): void {
    for (const { oldUri, newUri } of moves) {
      this.edited.set(keyOf(oldUri, newUri), files.map((from) => ({ from, to: after(moves, from) })));
    }
  }

  register(): vscode.Disposable {
    return vscode.Disposable.from(
      this.saves.register(),
      vscode.workspace.onDidRenameFiles(async ({ files }) => {
        const editedBy = (keys: string[]) => keys.flatMap((key) => this.edited.get(key) ?? []);
        this.undoing = new Set(editedBy(files.map(({ oldUri, newUri }) => keyOf(newUri, oldUri))).map(({ from }) => from));
        const moved = editedBy(files.map(({ oldUri, newUri }) => keyOf(oldUri, newUri))).map(({ to }) => to);
        await Promise.all([...new Set(moved)].map((uri) => this.saves.save(vscode.Uri.parse(uri))));
      }),
      vscode.workspace.onDidChangeTextDocument(async ({ document, reason }) => {
        if (reason === vscode.TextDocumentChangeReason.Undo && this.undoing.delete(document.uri.toString())) {
          await this.saves.save(document.uri);
        }
      }),
    );
  }
}
