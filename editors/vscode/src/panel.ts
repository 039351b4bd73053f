import { randomUUID } from 'node:crypto';
import * as vscode from 'vscode';
import type { Drawing, Message, Page } from './page';
import { remedies, type Server } from './server';

type Method = 'skillsp/explainPage' | 'skillsp/summaryPage' | 'skillsp/auditPage' | 'skillsp/installedPage';

const commands = new Map(remedies.map(({ title, command }) => [title, command]));

/** The frame of a page. Nothing from a skill enters it: the script adds that as text. */
function frame(webview: vscode.Webview, media: vscode.Uri): string {
  const address = (name: string): string => webview.asWebviewUri(vscode.Uri.joinPath(media, name)).toString();
  const nonce = randomUUID();
  const policy = `default-src 'none'; style-src ${webview.cspSource}; script-src 'nonce-${nonce}'; base-uri 'none'; form-action 'none'`;
  return `<!DOCTYPE html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="${policy}">
<link rel="stylesheet" href="${address('page.css')}">
</head>
<body><script nonce="${nonce}" src="${address('page.js')}"></script></body>
</html>`;
}

/** A tab that shows one kind of page, and keeps it up to date while it is visible. */
export class Panel {
  /** The file or folder that the page is about. */
  subject: vscode.Uri | undefined;
  private tab: vscode.WebviewPanel | undefined;
  private drawn: Drawing | undefined;
  private asking: object | undefined;
  private outdated = false;

  constructor(
    private readonly server: Server,
    private readonly media: vscode.Uri,
    private readonly method: Method,
    private readonly title: string,
    /** Gives the parameters of the request, besides its URI. */
    private readonly more = (): object => ({}),
  ) {}

  get column(): vscode.ViewColumn | undefined {
    return this.tab?.viewColumn;
  }

  show(subject: vscode.Uri | undefined, column = vscode.ViewColumn.Beside): void {
    this.tab?.reveal(this.column, true);
    this.tab ??= this.create(column);
    this.turnTo(subject);
  }

  private create(viewColumn: vscode.ViewColumn): vscode.WebviewPanel {
    const tab = vscode.window.createWebviewPanel('skillsp.page', this.title, { viewColumn, preserveFocus: true }, {
      enableScripts: true,
      enableForms: false,
      localResourceRoots: [this.media],
      // This keeps the scroll position and the focus. With a find widget too, the tab would take the focus whenever it is hidden.
      retainContextWhenHidden: true,
    });
    tab.webview.html = frame(tab.webview, this.media);
    tab.webview.onDidReceiveMessage((message: Message) => this.receive(message));
    tab.onDidChangeViewState(() => void this.update());
    tab.onDidDispose(() => {
      this.tab = this.drawn = undefined;
    });
    return tab;
  }

  /** Changes the subject, and gives up the answer about the last one. */
  turnTo(subject: vscode.Uri | undefined): void {
    this.subject = subject;
    this.asking = undefined;
    void this.update();
  }

  /** Asks again. It asks one question at a time, since an audit may take longer than a keystroke. */
  async update(): Promise<void> {
    if (!this.tab?.visible) {
      return;
    }
    this.outdated = this.asking !== undefined && this.server.state.kind === 'running';
    if (this.outdated) {
      return;
    }
    const question = (this.asking = {});
    const drawing = await this.ask();
    if (this.asking === question) {
      this.asking = undefined;
      this.draw(drawing);
    }
  }

  private async ask(): Promise<Drawing> {
    const notice = (note: string, buttons: string[]): Drawing => ({ page: { title: this.title, sections: [], notes: [note] }, buttons });
    let page: Page | undefined;
    try {
      page = await this.server.ask(this.method, this.subject, this.more());
    } catch (failure) {
      return notice(`Nothing to show: ${failure instanceof Error ? failure.message : String(failure)}.`, [...commands.keys()]);
    }
    const { state } = this.server;
    if (state.kind === 'stopped') {
      return notice(`skillsp has stopped. ${state.reason}`, [...commands.keys()]);
    }
    return page ? { page, buttons: [] } : notice('skillsp is starting…', []);
  }

  private draw(drawing: Drawing): void {
    if (this.tab && JSON.stringify(drawing) !== JSON.stringify(this.drawn)) {
      this.drawn = drawing;
      this.tab.title = drawing.page.title;
      void this.tab.webview.postMessage(drawing);
    }
    if (this.outdated) {
      void this.update();
    }
  }

  private async receive(message: Message): Promise<void> {
    if (message.kind === 'link') {
      await this.open(message.uri, message.line);
    } else if (message.kind === 'button') {
      const command = commands.get(message.title);
      await (command && vscode.commands.executeCommand(command));
    } else if (this.drawn) {
      await this.tab?.webview.postMessage(this.drawn);
    }
  }

  /** Opens a place beside the page, if the server has named it. */
  private async open(uri: string, line: number | undefined): Promise<void> {
    const phrases = this.drawn?.page.sections.flatMap(({ facts, items }) => [...facts, ...items.flatMap(({ lines }) => lines)].flat());
    if (!phrases?.some((phrase) => phrase.uri === uri && phrase.line === line)) {
      return;
    }
    const other = vscode.window.tabGroups.all.find(({ viewColumn }) => viewColumn !== this.column);
    await vscode.commands.executeCommand('vscode.open', vscode.Uri.parse(uri), {
      viewColumn: other?.viewColumn ?? vscode.ViewColumn.Beside,
      selection: line === undefined ? undefined : new vscode.Range(line - 1, 0, line - 1, 0),
    });
  }

  dispose(): void {
    this.tab?.dispose();
  }
}
