import * as vscode from 'vscode';
import type { Server } from './server';

const scheme = 'skillsp';
const methods = { Summary: 'skillsp/summary', Explanation: 'skillsp/explain' } as const;
type Title = keyof typeof methods;

/** Shows the server's reports as live, read-only text, in which nothing from a skill can run. */
export class Reports implements vscode.TextDocumentContentProvider {
  private readonly changed = new vscode.EventEmitter<vscode.Uri>();
  readonly onDidChange = this.changed.event;
  private readonly subjects = new Map<Title, vscode.Uri | undefined>();

  constructor(private readonly server: Server) {}

  register(): vscode.Disposable {
    return vscode.Disposable.from(
      vscode.workspace.registerTextDocumentContentProvider(scheme, this),
      this.server.onDidChange(() => {
        this.refresh();
      }),
      vscode.window.onDidChangeActiveTextEditor((editor) => {
        if (editor?.document.uri.scheme === 'file') {
          this.subjects.set('Summary', editor.document.uri);
          this.refresh();
        }
      }),
    );
  }

  private refresh(): void {
    for (const { document } of vscode.window.visibleTextEditors) {
      if (document.uri.scheme === scheme) {
        this.changed.fire(document.uri);
      }
    }
  }

  async provideTextDocumentContent(uri: vscode.Uri): Promise<string> {
    const title = uri.path as Title;
    try {
      return (await this.server.ask(methods[title], this.subjects.get(title))) ?? 'skillsp is not running.';
    } catch (failure) {
      return `Nothing to show: ${failure instanceof Error ? failure.message : String(failure)}.`;
    }
  }

  async show(title: Title, file: vscode.Uri | undefined): Promise<void> {
    const uri = vscode.Uri.from({ scheme, path: title });
    this.subjects.set(title, file);
    this.changed.fire(uri);
    const document = await vscode.languages.setTextDocumentLanguage(await vscode.workspace.openTextDocument(uri), 'skillsp-report');
    await vscode.window.showTextDocument(document, { viewColumn: vscode.ViewColumn.Beside, preserveFocus: true, preview: false });
  }
}
