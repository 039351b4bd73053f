// The findings on a call depend on the unsaved text of its script. Scripts are not in the client's
// selector, which cannot tell a skill's from any other, and would offer every feature in them.
import { existsSync } from 'node:fs';
import { basename, dirname, extname, join } from 'node:path';
import * as vscode from 'vscode';
import * as lsp from 'vscode-languageclient/node';

// BEGIN generated from the runtimes by `go test ./editors -update`
const scriptExtensions = ['.py', '.sh', '.bash', '.zsh', '.js', '.mjs', '.cjs', '.ts', '.mts', '.cts'];
const scriptFolders = ['.sid-code', '.claude'];
const pluginMarks = ['.claude-plugin', '.codex-plugin', '.cursor-plugin', '.plugin', '.github/plugin', 'gemini-extension.json'];
// END generated

const languages = ['python', 'shellscript', 'javascript', 'typescript'];

/** Whether a folder is in a skill, a plugin or a runtime's folder. */
function concernsSkills(dir: string): boolean {
  const has = (name: string): boolean => existsSync(join(dir, name));
  if (scriptFolders.includes(basename(dir)) || ['SKILL.md', 'skill.md', ...pluginMarks].some(has)) {
    return true;
  }
  return !has('.git') && dirname(dir) !== dir && concernsSkills(dirname(dir));
}

function isWanted({ uri, languageId }: vscode.TextDocument): boolean {
  const extension = extname(uri.fsPath);
  const isScript = extension === '' ? languages.includes(languageId) : scriptExtensions.includes(extension);
  return uri.scheme === 'file' && isScript && concernsSkills(dirname(uri.fsPath));
}

/** Sends the scripts of skills and plugins to a running server, and each change in them. */
export function sendScripts(client: lsp.LanguageClient): vscode.Disposable {
  const convert = client.code2ProtocolConverter;
  const opened = new Set<vscode.TextDocument>();
  const send = (type: { method: string }, params: object): void => {
    // A failure means that the server has ended, which Server reports.
    client.sendNotification(type.method, params).catch(() => undefined);
  };
  const open = (document: vscode.TextDocument): void => {
    if (isWanted(document)) {
      opened.add(document);
      send(lsp.DidOpenTextDocumentNotification, convert.asOpenTextDocumentParams(document));
    }
  };
  vscode.workspace.textDocuments.forEach(open);
  return vscode.Disposable.from(
    vscode.workspace.onDidOpenTextDocument(open),
    vscode.workspace.onDidChangeTextDocument((event) => {
      const { document } = event;
      if (opened.has(document) && event.contentChanges.length > 0) {
        send(lsp.DidChangeTextDocumentNotification, convert.asChangeTextDocumentParams(event, document.uri, document.version));
      }
    }),
    vscode.workspace.onDidSaveTextDocument((document) => {
      if (opened.has(document)) {
        send(lsp.DidSaveTextDocumentNotification, convert.asSaveTextDocumentParams(document));
      }
    }),
    vscode.workspace.onDidCloseTextDocument((document) => {
      if (opened.delete(document)) {
        send(lsp.DidCloseTextDocumentNotification, convert.asCloseTextDocumentParams(document));
      }
    }),
  );
}
