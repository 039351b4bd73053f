import * as vscode from 'vscode';
import { Badges } from './badges';
import { setContext } from './context';
import { itemOf, Tree, type Row } from './rows';
import type { Server } from './server';

const viewId = 'skillsp.skills';

/** The Skills view. While it is not visible it asks for nothing and counts nothing. */
class SkillsView implements vscode.TreeDataProvider<Row> {
  private readonly changed = new vscode.EventEmitter<undefined>();
  readonly onDidChangeTreeData = this.changed.event;
  private readonly view = vscode.window.createTreeView(viewId, { treeDataProvider: this, showCollapseAll: true });
  private readonly badges = new Badges();
  /** What the user has unfolded or folded. VS Code forgets it when a row is gone for a while. */
  private readonly unfolded = new Map<string, boolean>();
  private tree = new Tree();
  private shownFiles = '';
  private onlyNotListed = false;
  private asking = false;
  private stale = true;
  /** The file that was active last, so that a visit to a preview or the log changes nothing. */
  private file = vscode.window.activeTextEditor?.document.uri;
  /** Whether the open skill has yet to be revealed. An edit does not set it, so that a folded group stays so. */
  private following = true;

  constructor(private readonly server: Server) {}

  register(): vscode.Disposable {
    return vscode.Disposable.from(
      this.view,
      this.changed,
      vscode.window.registerFileDecorationProvider(this.badges),
      this.view.onDidExpandElement(({ element }) => this.unfolded.set(this.idOf(element), true)),
      this.view.onDidCollapseElement(({ element }) => this.unfolded.set(this.idOf(element), false)),
      this.view.onDidChangeVisibility(() => this.update()),
      this.server.onDidChange(() => {
        this.stale = true;
        return this.update();
      }),
      vscode.window.onDidChangeActiveTextEditor((editor) => this.follow(editor?.document.uri)),
      vscode.languages.onDidChangeDiagnostics(() => {
        if (this.view.visible) {
          this.countProblems();
        }
      }),
      vscode.commands.registerCommand('skillsp.showNotListed', () => this.filter(true)),
      vscode.commands.registerCommand('skillsp.showAllSkills', () => this.filter(false)),
      vscode.commands.registerCommand('skillsp.auditPlugin', (row: Row) => vscode.commands.executeCommand('skillsp.showAudit', row)),
    );
  }

  getChildren(parent = this.tree.top): Row[] {
    return (parent?.children ?? []).filter((row) => this.shows(row));
  }

  getParent(row: Row): Row | undefined {
    return this.tree.parentOf(row);
  }

  getTreeItem(row: Row): vscode.TreeItem {
    const { None, Collapsed, Expanded } = vscode.TreeItemCollapsibleState;
    const item = itemOf(row);
    item.id = this.idOf(row);
    item.resourceUri = this.badges.addressOf(row);
    item.collapsibleState = row.children.length === 0 ? None : (this.unfolded.get(item.id) ?? this.startsUnfolded(row)) ? Expanded : Collapsed;
    return item;
  }

  /** The filtered tree is folded apart from the whole one. */
  private idOf(row: Row): string {
    return this.onlyNotListed ? `not listed ${row.id}` : row.id;
  }

  private shows(row: Row): boolean {
    if (row.hasCause) {
      return true;
    }
    if (this.onlyNotListed) {
      return row.notListed > 0 || row.kind === 'verdict';
    }
    return row.kind !== 'file' || this.badges.has(row);
  }

  private startsUnfolded(row: Row): boolean {
    if (row.kind !== 'root' && row.kind !== 'plugin') {
      return this.onlyNotListed && row.kind === 'outside' && row.hasCause === true;
    }
    const siblings = (this.getParent(row) ?? this.tree.top)?.children ?? [];
    return this.onlyNotListed || !siblings.some((other) => other !== row && other.kind === row.kind);
  }

  private async follow(file: vscode.Uri | undefined): Promise<void> {
    if (file?.scheme !== 'file' || file.toString() === this.file?.toString()) {
      return;
    }
    this.file = file;
    this.following = true;
    // Without a workspace, the tree is that of the open file.
    this.stale ||= !vscode.workspace.workspaceFolders?.length;
    await this.update();
  }

  private async filter(onlyNotListed: boolean): Promise<void> {
    this.onlyNotListed = onlyNotListed;
    this.following = true;
    setContext('skillsp.onlyNotListed', onlyNotListed);
    this.changed.fire(undefined);
    await (this.view.visible ? this.update() : vscode.commands.executeCommand(`${viewId}.focus`));
  }

  /** Catches up with the server, by one request at a time, and then with the editor. */
  private async update(): Promise<void> {
    if (this.asking) {
      return;
    }
    this.asking = true;
    while (this.view.visible && this.stale) {
      this.stale = false;
      this.draw(await this.ask());
    }
    this.asking = false;
    if (this.view.visible) {
      this.countProblems();
      await this.revealOpenSkill();
    }
  }

  private async ask(): Promise<Row | undefined> {
    try {
      const top = await this.server.ask('skillsp/tree', this.file);
      this.view.message = '';
      return top;
    } catch (failure) {
      this.server.log.error(String(failure));
      this.view.message = 'The server could not list the skills. See the log for details.';
      return undefined;
    }
  }

  private draw(top: Row | undefined): void {
    if (JSON.stringify(top) !== JSON.stringify(this.tree.top)) {
      this.tree = new Tree(top);
      this.view.description = top?.detail ?? '';
      this.changed.fire(undefined);
      // It chooses the welcome text, which shows when no row does.
      setContext('skillsp.found', top && (top.children.length > 0 ? 'some' : 'none'));
    }
  }

  private countProblems(): void {
    this.badges.count(this.tree);
    const shownFiles = this.tree.files.map((row) => this.badges.has(row)).join();
    if (shownFiles !== this.shownFiles) {
      this.shownFiles = shownFiles;
      this.changed.fire(undefined);
    }
  }

  private async revealOpenSkill(): Promise<void> {
    const row = this.following && this.file ? this.tree.rowOf(this.file) : undefined;
    if (!row) {
      return; // a new skill gets its row later
    }
    this.following = false;
    const clicked = this.view.selection.some(({ uri }) => uri === row.uri);
    if (!clicked && this.shows(row)) {
      // A newer tree may overtake it.
      await this.view.reveal(row, { select: true, focus: false }).then(undefined, () => (this.following = true));
    }
  }
}

/** Shows the skills by root and plugin, with their verdicts and problems. */
export function showSkills(server: Server): vscode.Disposable {
  return new SkillsView(server).register();
}
