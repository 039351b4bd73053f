import * as vscode from 'vscode';
import type { Row, Tree } from './rows';

const scheme = 'skillsp-row';
/** VS Code drops some of the addresses in a larger notice. */
const maxPerNotice = 250;

interface Problems {
  errors: number;
  warnings: number;
}

const addressOf = (id: string): vscode.Uri => vscode.Uri.from({ scheme, path: `/${encodeURIComponent(id)}` });
const counted = (count: number, noun: string): string[] => (count === 0 ? [] : [`${String(count)} ${noun}${count === 1 ? '' : 's'}`]);

/** Counts the errors and warnings that the Problems panel has from skillsp, for each row and the groups above it. */
function problemsIn(tree: Tree): Map<string, Problems> {
  const all = new Map<string, Problems>();
  for (const [file, diagnostics] of vscode.languages.getDiagnostics()) {
    const count = (severity: vscode.DiagnosticSeverity): number => diagnostics.filter((d) => d.source === 'skillsp' && d.severity === severity).length;
    const [errors, warnings] = [count(vscode.DiagnosticSeverity.Error), count(vscode.DiagnosticSeverity.Warning)];
    for (let row = errors + warnings > 0 ? tree.rowOf(file) : undefined; row; row = tree.parentOf(row)) {
      const sum = all.get(row.id) ?? { errors: 0, warnings: 0 };
      all.set(row.id, { errors: sum.errors + errors, warnings: sum.warnings + warnings });
    }
  }
  return all;
}

/** The rows' problem badges. They change without the tree being drawn again. */
export class Badges implements vscode.FileDecorationProvider {
  private readonly changed = new vscode.EventEmitter<vscode.Uri[] | undefined>();
  readonly onDidChangeFileDecorations = this.changed.event;
  private problems = new Map<string, Problems>();

  /** The address under which a row gets its badge. */
  addressOf(row: Row): vscode.Uri {
    return addressOf(row.id);
  }

  has(row: Row): boolean {
    return this.problems.has(row.id);
  }

  count(tree: Tree): void {
    const [before, now] = [this.problems, problemsIn(tree)];
    const stale = [...new Set([...before.keys(), ...now.keys()])].filter((id) => JSON.stringify(before.get(id)) !== JSON.stringify(now.get(id)));
    this.problems = now;
    if (stale.length > 0) {
      this.changed.fire(stale.length > maxPerNotice ? undefined : stale.map(addressOf));
    }
  }

  provideFileDecoration(address: vscode.Uri): vscode.FileDecoration | undefined {
    const problems = address.scheme === scheme ? this.problems.get(decodeURIComponent(address.path.slice(1))) : undefined;
    if (!problems) {
      return undefined;
    }
    const { errors, warnings } = problems;
    return new vscode.FileDecoration(
      errors + warnings > 99 ? '++' : String(errors + warnings), // a badge has two characters
      [...counted(errors, 'error'), ...counted(warnings, 'warning')].join(', '),
      new vscode.ThemeColor(errors > 0 ? 'list.errorForeground' : 'list.warningForeground'),
    );
  }
}
