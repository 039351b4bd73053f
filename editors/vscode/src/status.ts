import * as vscode from 'vscode';
import { setContext } from './context';
import { remedies, type Server } from './server';

/** Lines from the server stay text, and only the given commands can be linked. */
function tooltipOf(lines: string[], links: vscode.Command[]): vscode.MarkdownString {
  const tooltip = new vscode.MarkdownString();
  tooltip.isTrusted = { enabledCommands: links.map((link) => link.command) };
  for (const line of lines) {
    // appendText would keep the line from wrapping.
    tooltip.appendMarkdown(`${line.replaceAll(/[!-/:-@[-`{-~]/g, '\\$&')}\n\n`);
  }
  return tooltip.appendMarkdown(links.map((link) => `[${link.title}](command:${link.command})`).join(' · '));
}

/** Says why the server has stopped, and offers the ways out. */
async function offerRemedies(server: Server): Promise<void> {
  const { state } = server;
  if (state.kind !== 'stopped') {
    return;
  }
  const setting = { title: 'Open Setting', command: 'workbench.action.openSettings', arguments: ['skillsp.path'] };
  const offers: vscode.Command[] = vscode.workspace.getConfiguration('skillsp').get('path') ? [...remedies, setting] : remedies;
  const chosen = await vscode.window.showErrorMessage(state.reason, ...offers);
  if (chosen) {
    await vscode.commands.executeCommand(chosen.command, ...((chosen.arguments ?? []) as unknown[]));
  }
}

/** Shows the verdict on the skill in the active editor, or that the server gives none. */
export function showStatus(server: Server): vscode.Disposable {
  const item = vscode.window.createStatusBarItem('skillsp.status', vscode.StatusBarAlignment.Left);
  item.name = 'Skill status';
  let updates = 0;
  let shown = '';

  function show(text: string, tooltip: vscode.MarkdownString, command: string, background?: string): void {
    // Drawing the item again may close a tooltip that is being read.
    if (shown !== text + tooltip.value) {
      shown = text + tooltip.value;
      Object.assign(item, { text, tooltip, command, backgroundColor: background && new vscode.ThemeColor(background) });
      item.show();
    }
  }

  async function update(): Promise<void> {
    const turn = ++updates;
    const { state } = server;
    if (state.kind === 'stopped') {
      show('$(error) skillsp: stopped', tooltipOf([state.reason], remedies), 'skillsp.showFailure', 'statusBarItem.errorBackground');
      return;
    }
    if (state.kind === 'starting') {
      // A project without skills hears nothing of a start.
      if (shown) {
        show('$(loading~spin) skillsp: starting', tooltipOf([], remedies), 'skillsp.showLog');
      }
      return;
    }
    const editor = vscode.window.activeTextEditor;
    const status = editor && (await server.ask('skillsp/status', editor.document.uri).catch(() => undefined));
    if (turn !== updates) {
      return;
    }
    setContext('skillsp.inSkill', Boolean(status));
    if (!status) {
      shown = '';
      item.hide();
      return;
    }
    const verdict = status.listed ? '$(eye)' : '$(eye-closed)';
    const tooltip = status.plugins
      ? tooltipOf([...status.lines, status.plugins], [{ title: 'Choose Plugins…', command: 'skillsp.choosePlugins' }])
      : tooltipOf(status.lines, []);
    show(`${status.pending ? '$(loading~spin)' : verdict} ${status.text}`, tooltip, 'skillsp.showExplanation');
  }

  return vscode.Disposable.from(
    item,
    server.onDidChange(update),
    vscode.window.onDidChangeActiveTextEditor(update),
    vscode.commands.registerCommand('skillsp.showFailure', () => offerRemedies(server)),
  );
}
