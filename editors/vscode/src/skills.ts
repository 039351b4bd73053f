import * as vscode from 'vscode';
import type { Row, Server } from './server';

const icons: Record<string, vscode.ThemeIcon> = {
  listed: new vscode.ThemeIcon('eye'),
  hidden: new vscode.ThemeIcon('eye-closed'),
  shadowed: new vscode.ThemeIcon('layers', new vscode.ThemeColor('list.warningForeground')),
  skipped: new vscode.ThemeIcon('circle-slash', new vscode.ThemeColor('list.errorForeground')),
};

function itemOf(row: Row): vscode.TreeItem {
  const { None, Collapsed, Expanded } = vscode.TreeItemCollapsibleState;
  const worthOpening = row.children.some((child) => child.uri !== undefined || child.children.length > 0);
  const item = new vscode.TreeItem(row.label, row.children.length === 0 ? None : worthOpening ? Expanded : Collapsed);
  item.description = row.detail;
  item.tooltip = row.tooltip || undefined;
  if (row.uri !== undefined) {
    item.iconPath = icons[row.status];
    item.contextValue = 'skill';
    item.command = { command: 'vscode.open', title: 'Open', arguments: [vscode.Uri.parse(row.uri)] };
  }
  return item;
}

/** Shows the skills by runtime and status, once there are any. */
export function showSkills(server: Server): vscode.Disposable {
  const changed = new vscode.EventEmitter<undefined>();
  let rows: Row[] = [];

  async function update(): Promise<void> {
    const next = (await server.ask('skillsp/skills')) ?? [];
    // Drawing the tree again would undo what the user has folded.
    if (JSON.stringify(next) !== JSON.stringify(rows)) {
      rows = next;
      changed.fire(undefined);
      await vscode.commands.executeCommand('setContext', 'skillsp.hasSkills', rows.length > 0);
    }
  }

  const view = vscode.window.createTreeView<Row>('skillsp.skills', {
    treeDataProvider: { onDidChangeTreeData: changed.event, getTreeItem: itemOf, getChildren: (row) => row?.children ?? rows },
  });
  return vscode.Disposable.from(view, changed, server.onDidChange(update));
}
