import * as vscode from 'vscode';

export type Status = 'listed' | 'hidden' | 'shadowed' | 'skipped';

/** A row of the Skills view, as `skillsp/tree` gives it. */
export interface Row {
  id: string;
  kind: '' | 'root' | 'plugin' | 'skill' | 'subagent' | 'command' | 'verdict' | 'file' | 'outside' | 'builtIn';
  label: string;
  detail: string;
  tooltip: string;
  status?: Status;
  uri?: string;
  covers?: string;
  notListed: number;
  hasCause?: boolean;
  children: Row[];
}

/** One answer of the server, with the ways from a file to its row and from a row to the top. */
export class Tree {
  /** The manifests, settings and the like, which are shown only while they have problems or are a cause. */
  readonly files: Row[] = [];
  private readonly parents = new Map<Row, Row>();
  private readonly covered = new Map<string, Row>();

  constructor(readonly top?: Row) {
    for (const row of top?.children ?? []) {
      this.add(row);
    }
  }

  private add(row: Row): void {
    if (row.kind === 'file') {
      this.files.push(row);
    }
    if (row.covers !== undefined) {
      this.covered.set(vscode.Uri.parse(row.covers).toString(), row);
    }
    for (const child of row.children) {
      this.parents.set(child, row);
      this.add(child);
    }
  }

  parentOf(row: Row): Row | undefined {
    return this.parents.get(row);
  }

  /** The row of a file, or of the nearest skill that bundles it. */
  rowOf(file: vscode.Uri): Row | undefined {
    let path = file.toString();
    while (!this.covered.has(path) && path.includes('/')) {
      path = path.slice(0, path.lastIndexOf('/'));
    }
    return this.covered.get(path);
  }
}

const kindIcons = {
  '': 'blank', root: 'root-folder', plugin: 'package', skill: 'book', subagent: 'hubot', command: 'terminal',
  verdict: 'eye', file: 'gear', outside: 'home', builtIn: 'library',
};

export const statusIcons = {
  listed: undefined,
  hidden: new vscode.ThemeIcon('eye-closed'),
  shadowed: new vscode.ThemeIcon('layers', new vscode.ThemeColor('list.warningForeground')),
  skipped: new vscode.ThemeIcon('circle-slash', new vscode.ThemeColor('list.errorForeground')),
};

/** How a row looks, and what a click on it does. */
export function itemOf(row: Row): vscode.TreeItem {
  const file = row.uri === undefined ? undefined : vscode.Uri.parse(row.uri);
  const item = new vscode.TreeItem(row.label);
  item.description = row.detail;
  item.tooltip = row.tooltip;
  item.iconPath = statusIcons[row.status ?? 'listed'] ?? new vscode.ThemeIcon(kindIcons[row.kind]);
  if (file === undefined) {
    return item;
  }
  item.contextValue = row.kind;
  if (row.kind === 'root') {
    item.label = vscode.workspace.getWorkspaceFolder(file)?.name ?? row.label;
  } else if (row.kind !== 'plugin') {
    item.command = { command: 'vscode.open', title: 'Open', arguments: [file] };
  }
  return item;
}
