import * as vscode from 'vscode';
import { plain } from './icons';

/** One skill in the answer to `skillsp/tests`. */
export interface TestedSkill {
  label: string;
  detail: string;
  uri: string;
  problem: string;
  requests: { id: string; label: string; location: { uri: string; range: Record<'start' | 'end', { line: number; character: number }> } }[];
}

/** What a run adds to a row: a request's result, or a skill's count. */
export interface Shown {
  label?: string | undefined;
  text: string;
  basis: string;
}

export const listOf = (items: vscode.TestItemCollection): vscode.TestItem[] => [...items].map(([, item]) => item);

/** The rows of the Testing view, each with its latest result while that is valid. */
export class TestRows {
  /** By the ID of a request, or the URI of a skill. */
  readonly current = new Map<string, Shown>();
  private own = new Map<string, { item: vscode.TestItem; label: string; detail: string }>();

  constructor(private readonly controller: vscode.TestController) {}

  fill(skills: TestedSkill[]): void {
    // A test that comes back, as by an undo, would get its old result again.
    const kept = new Set(skills.flatMap(({ uri, requests }) => [uri, ...requests.map(({ id }) => id)]));
    this.outdate((id) => !kept.has(id));
    const before = this.own;
    this.own = new Map();
    const itemOf = (id: string, label: string, detail: string, uri: string): vscode.TestItem => {
      const item = before.get(id)?.item ?? this.controller.createTestItem(id, plain(label), vscode.Uri.parse(uri));
      this.own.set(id, { item, label, detail });
      this.show(id, this.current.get(id));
      return item;
    };
    this.controller.items.replace(skills.map(({ label, detail, uri, problem, requests }) => {
      const skill = itemOf(uri, label, detail, uri);
      skill.error = problem;
      skill.children.replace(requests.map(({ id, label, location: { uri, range: { start, end } } }, index) => {
        const request = itemOf(id, label, '', uri);
        request.range = new vscode.Range(start.line, start.character, end.line, end.character);
        request.sortText = String(index).padStart(6, '0');
        return request;
      }));
      return skill;
    }));
  }

  /** Puts a result on a row, or takes it off. */
  show(id: string, shown: Shown | undefined): void {
    const row = this.own.get(id);
    if (row && shown) {
      this.current.set(id, shown);
    } else {
      this.current.delete(id);
    }
    if (row) {
      row.item.label = plain(shown?.label ?? row.label);
      row.item.description = [shown?.text, row.detail].filter(Boolean).join(' · ');
    }
  }

  outdate(which: (id: string, shown: Shown) => boolean): void {
    const stale = [...this.current].filter(([id, shown]) => which(id, shown)).map(([id]) => id);
    for (const id of stale) {
      this.show(id, undefined);
    }
    const requests = stale.flatMap((id) => this.own.get(id)?.item ?? []).filter(({ parent }) => parent);
    if (requests.length > 0) {
      // A skill's row fades only when it is named, and takes all its requests with it.
      const skills = listOf(this.controller.items).filter(({ children }) => listOf(children).every(({ id }) => !this.current.has(id)));
      this.controller.invalidateTestResults([...requests, ...skills]);
    }
  }
}
