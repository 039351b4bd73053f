import * as vscode from 'vscode';
import { unescaped } from './icons';
import { chosenModel, offerSetup, type Model } from './model';
import type { Server } from './server';

interface Result {
  id: string;
  outcome: 'passed' | 'failed' | 'errored' | 'undecided';
  text: string;
  basis: string;
}

/** The answer to `skillsp/runTests`. */
interface Report {
  results: Result[];
  problem: string;
}

const listOf = (items: vscode.TestItemCollection): vscode.TestItem[] => [...items].map(([, item]) => item);

function record(run: vscode.TestRun, item: vscode.TestItem, { outcome, text }: Pick<Result, 'outcome' | 'text'>): void {
  const message = new vscode.TestMessage(text);
  if (item.uri && item.range) {
    message.location = new vscode.Location(item.uri, item.range);
  }
  run.appendOutput(`${unescaped(`${item.parent?.label ?? ''} › ${item.label}`)}: ${text}\r\n`, undefined, item);
  if (outcome === 'passed') {
    run.passed(item);
  } else if (outcome === 'undecided') {
    run.skipped(item);
  } else {
    run[outcome](item, message);
  }
}

/** Runs trigger tests, and marks the results that are out of date. */
export class TestRunner {
  readonly controller = vscode.tests.createTestController('skillsp', 'Trigger tests');
  /** The results that are still valid, by ID. */
  private readonly current = new Map<string, { item: vscode.TestItem; basis: string }>();

  constructor(
    private readonly server: Server,
    private readonly secrets: vscode.SecretStorage,
  ) {
    const { Run } = vscode.TestRunProfileKind;
    this.controller.createRunProfile('Rank by Words', Run, (request) => this.run(request), true);
    this.controller.createRunProfile('Ask the Model', Run, (request) => this.askModel(request));
  }

  private async askModel(request: vscode.TestRunRequest): Promise<void> {
    const model = await chosenModel(this.secrets);
    if (model) {
      await this.run(request, model);
    } else {
      void offerSetup('To ask a model, set skillsp.test.endpoint and skillsp.test.model in your user settings. A workspace cannot set them.', false);
    }
  }

  private async run(request: vscode.TestRunRequest, model?: Model): Promise<void> {
    const kept = (item: vscode.TestItem): boolean => !request.exclude?.includes(item);
    const items = (request.include ?? listOf(this.controller.items)).filter(kept)
      .flatMap((item) => (item.parent ? [item] : listOf(item.children).filter(kept)));
    const run = this.controller.createTestRun(request, undefined, false);
    try {
      for (const item of items) {
        item.description = '';
        this.current.delete(item.id);
        run.started(item);
      }
      const params = { ...model, ids: items.map(({ id }) => id) };
      const report = await vscode.window.withProgress({ location: vscode.ProgressLocation.Window, title: model && `Asking ${model.model}` }, (progress) =>
        this.server.send<Report>('skillsp/runTests', params, run.token, progress),
      );
      const results = new Map(report?.results.map((result) => [result.id, result]));
      for (const item of items) {
        const result = results.get(item.id);
        record(run, item, result ?? (report
          ? { outcome: 'undecided', text: 'the test was edited' }
          : { outcome: 'errored', text: 'skillsp is not running. Restart the server.' }));
        item.description = result?.text ?? '';
        this.current.set(item.id, { item, basis: result?.basis ?? '' });
      }
      if (report?.problem) {
        void offerSetup(report.problem);
      }
    } finally {
      run.end();
    }
    await this.outdateChanged(); // by an edit during the run
  }

  private outdate(which: (id: string, basis: string) => boolean): void {
    const stale = [...this.current].filter(([id, { basis }]) => which(id, basis)).map(([, { item }]) => item);
    for (const item of stale) {
      item.description = ''; // undefined would leave the old text
      this.current.delete(item.id);
    }
    if (stale.length > 0) {
      // A skill's row fades only when it is named, and takes all its requests with it.
      const skills = listOf(this.controller.items).filter(({ children }) => listOf(children).every(({ id }) => !this.current.has(id)));
      this.controller.invalidateTestResults([...stale, ...skills]);
    }
  }

  outdateAll(): void {
    this.outdate(() => true);
  }

  /** A test that comes back, as by an undo, would get its old result again. */
  keepOnly(ids: Set<string>): void {
    this.outdate((id) => !ids.has(id));
  }

  /** Asks no model: a ranking tells what a result would rest on now. */
  async outdateChanged(): Promise<void> {
    const asked = new Map(this.current);
    const report = asked.size > 0 ? await this.server.send<Report>('skillsp/runTests', { ids: [...asked.keys()] }) : undefined;
    if (report) {
      const now = new Map(report.results.map(({ id, basis }) => [id, basis]));
      this.outdate((id, basis) => asked.get(id) === this.current.get(id) && now.get(id) !== basis);
    }
  }
}
