import * as vscode from 'vscode';
import { setContext } from './context';
import { statusIcons } from './rows';
import { remedies, type Server } from './server';
import { openOwnSettings, ownSetting } from './settings';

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

/** The ways out when the server has stopped. */
function remediesNow(): vscode.Command[] {
  return ownSetting('path') ? [...remedies, { title: 'Open Setting', command: 'skillsp.openPathSetting' }] : remedies;
}

/** The file of the active editor. While a page or the log has the focus, it is the file that was active last. */
function fileAfter(last: vscode.Uri | undefined): vscode.Uri | undefined {
  const { activeTextEditor, visibleTextEditors, tabGroups } = vscode.window;
  const active = activeTextEditor?.document.uri;
  if (active && active.scheme !== 'output') {
    return active;
  }
  const input = tabGroups.activeTabGroup.activeTab?.input;
  const onPage = input instanceof vscode.TabInputWebview && input.viewType.endsWith('skillsp.page');
  return onPage || visibleTextEditors.some(({ document }) => document.uri.toString() === last?.toString()) ? last : undefined;
}

/** Says why the server has stopped, and offers the ways out. */
async function offerRemedies(server: Server): Promise<void> {
  const { state } = server;
  if (state.kind !== 'stopped') {
    return;
  }
  const chosen = await vscode.window.showErrorMessage(state.reason, ...remediesNow());
  if (chosen) {
    await vscode.commands.executeCommand(chosen.command);
  }
}

/** Shows the verdict on the skill in the active editor, or that the server gives none. */
export function showStatus(server: Server): vscode.Disposable {
  const item = vscode.window.createStatusBarItem('skillsp.status', vscode.StatusBarAlignment.Left);
  item.name = 'Skill status';
  let updates = 0;
  let shown = '';
  let lastFile: vscode.Uri | undefined;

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
    const file = fileAfter(lastFile);
    lastFile = file ?? lastFile;
    if (state.kind === 'stopped') {
      show('$(error) skillsp: stopped', tooltipOf([state.reason], remediesNow()), 'skillsp.showFailure', 'statusBarItem.errorBackground');
      return;
    }
    if (state.kind === 'starting') {
      // A project without skills hears nothing of a start.
      if (shown) {
        show('$(loading~spin) skillsp: starting', tooltipOf([], remedies), 'skillsp.showLog');
      }
      return;
    }
    const status = file && (await server.ask('skillsp/status', file).catch(() => undefined));
    if (turn !== updates) {
      return;
    }
    setContext('skillsp.inSkill', Boolean(status));
    if (!status) {
      shown = '';
      item.hide();
      return;
    }
    const verdict = `$(${statusIcons[status.status ?? 'listed']?.id ?? 'eye'})`;
    const tooltip = status.plugins
      ? tooltipOf([...status.lines, status.plugins], [{ title: 'Choose Plugins…', command: 'skillsp.choosePlugins' }])
      : tooltipOf(status.lines, []);
    show(`${status.pending ? '$(loading~spin)' : verdict} ${status.text}`, tooltip, 'skillsp.showExplanation');
  }

  return vscode.Disposable.from(
    item,
    server.onDidChange(update),
    vscode.window.onDidChangeActiveTextEditor(update),
    // From one tab without text to another, the active editor does not change.
    vscode.window.tabGroups.onDidChangeTabs(() => vscode.window.activeTextEditor ?? update()),
    vscode.commands.registerCommand('skillsp.openPathSetting', () => openOwnSettings('skillsp.path')),
    vscode.commands.registerCommand('skillsp.showFailure', () => offerRemedies(server)),
  );
}
