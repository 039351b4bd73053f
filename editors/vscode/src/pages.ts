import * as vscode from 'vscode';
import { setContext } from './context';
import { after } from './moves';
import { Panel } from './panel';
import type { Server } from './server';

/** A row of the Skills view, a lens's argument, a tab, or a file in the Explorer. */
type Origin = { uri?: string } | vscode.Uri | undefined;

function fileOf(from: Origin): vscode.Uri | undefined {
  const given = from instanceof vscode.Uri ? from : from?.uri === undefined ? undefined : vscode.Uri.parse(from.uri);
  return [given, vscode.window.activeTextEditor?.document.uri].find((uri) => uri?.scheme === 'file');
}

/** An audit reads files of every type, and the server follows only some. */
function unsavedFiles(): object {
  const documents = vscode.workspace.textDocuments.filter(({ uri, isDirty }) => isDirty && uri.scheme === 'file');
  return { unsaved: documents.map((document) => ({ uri: document.uri.toString(), text: document.getText() })) };
}

const pauseMilliseconds = 300;

/** Offers the explanation, the preview, the audit and the installed skills. Only the preview follows the active editor. */
export function offerPages(server: Server, extension: vscode.Uri): vscode.Disposable {
  const media = vscode.Uri.joinPath(extension, 'media');
  const explanation = new Panel(server, media, 'skillsp/explainPage', 'Explanation');
  const preview = new Panel(server, media, 'skillsp/summaryPage', 'Summary');
  const audit = new Panel(server, media, 'skillsp/auditPage', 'Audit', unsavedFiles);
  const installed = new Panel(server, media, 'skillsp/installedPage', 'Installed Skills');
  const panels = [explanation, preview, audit, installed];
  preview.turnTo(fileOf(undefined));
  let pause: NodeJS.Timeout | undefined;
  const auditInPause = ({ uri }: vscode.TextDocument): void => {
    if (uri.scheme === 'file') {
      clearTimeout(pause);
      pause = setTimeout(() => void audit.update(), pauseMilliseconds);
    }
  };
  const command = (name: string, panel: Panel): vscode.Disposable =>
    vscode.commands.registerCommand(name, (from: Origin) => {
      // While a page has the focus, no editor is active. The preview knows which was the last.
      panel.show(fileOf(from) ?? preview.subject, panels.map(({ column }) => column).find(Boolean));
    });

  // In a project without skills, the menu of a folder stays as it is.
  void vscode.workspace.findFiles('**/SKILL.md', undefined, 1).then((found) => {
    setContext('skillsp.hasSkillFiles', found.length > 0);
  });

  return vscode.Disposable.from(
    ...panels,
    command('skillsp.showExplanation', explanation),
    command('skillsp.showSummary', preview),
    command('skillsp.showAudit', audit),
    command('skillsp.showInstalled', installed),
    server.onDidChange(() => Promise.all(panels.map((panel) => panel.update()))),
    vscode.workspace.onDidChangeTextDocument(({ document }) => {
      auditInPause(document);
    }),
    vscode.workspace.onDidSaveTextDocument(auditInPause),
    vscode.workspace.onDidCloseTextDocument(auditInPause),
    vscode.window.onDidChangeActiveTextEditor(() => {
      preview.turnTo(fileOf(undefined) ?? preview.subject);
    }),
    vscode.workspace.onDidRenameFiles(({ files }) => {
      for (const panel of panels) {
        panel.turnTo(panel.subject && vscode.Uri.parse(after(files, panel.subject.toString())));
      }
    }),
  );
}
