import * as vscode from 'vscode';
import { unescaped } from './icons';
import { chosenModel, offerSetup, type Model } from './model';
import type { Server } from './server';
import { listOf, TestRows, type Shown } from './testrows';

interface Result extends Shown {
  id: string;
  outcome: 'passed' | 'failed' | 'errored' | 'undecided';
}

/** The answer to `skillsp/runTests`. */
interface Report {
  results: Result[];
  skills: (Shown & { uri: string })[];
  note: string;
  problem: string;
}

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
  readonly rows = new TestRows(this.controller);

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
    const run = this.controller.createTestRun(request, model ? `Asked ${model.model}` : 'Ranked by words', false);
    try {
      for (const item of items) {
        this.rows.show(item.id, undefined);
        this.rows.show(item.parent?.id ?? '', undefined);
        run.started(item);
      }
      const params = { ...model, ids: items.map(({ id }) => id) };
      const report = await vscode.window.withProgress({ location: vscode.ProgressLocation.Window, title: model && `Asking ${model.model}` }, (progress) =>
        this.server.send<Report>('skillsp/runTests', params, run.token, progress),
      );
      const results = new Map(report?.results.map((result) => [result.id, result]));
      for (const item of items) {
        const result = results.get(item.id);
        // A stopped server is no error of the test: its message would stay at the request's line until the next run.
        record(run, item, result ?? { outcome: 'undecided', text: report ? 'the test was edited' : 'skillsp was not running' });
        this.rows.show(item.id, result ?? { text: '', basis: '' });
      }
      this.sumUp(run, report);
    } finally {
      run.end();
    }
    await this.outdateChanged(); // by an edit during the run
  }

  private sumUp(run: vscode.TestRun, report: Report | undefined): void {
    if (!report) {
      void vscode.commands.executeCommand('skillsp.showFailure');
      return;
    }
    for (const count of report.skills) {
      this.rows.show(count.uri, count);
      run.appendOutput(`${unescaped(this.controller.items.get(count.uri)?.label ?? '')}: ${count.text}\r\n`);
    }
    if (report.note) {
      run.appendOutput(`${report.note}\r\n`);
    }
    if (report.problem) {
      void offerSetup(report.problem);
    }
  }

  outdateAll(): void {
    this.rows.outdate(() => true);
  }

  /** Asks no model: a ranking tells what a result would rest on now. */
  async outdateChanged(): Promise<void> {
    const asked = new Map(this.rows.current);
    const report = asked.size > 0 ? await this.server.send<Report>('skillsp/runTests', { ids: [...asked.keys()] }) : undefined;
    if (report) {
      const now = new Map([...report.results.map(({ id, basis }) => [id, basis] as const), ...report.skills.map(({ uri, basis }) => [uri, basis] as const)]);
      this.rows.outdate((id, shown) => asked.get(id) === shown && now.get(id) !== shown.basis);
    }
  }
}
