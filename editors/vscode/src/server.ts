import { randomUUID } from 'node:crypto';
import * as vscode from 'vscode';
import { CancellationToken, CloseAction, CompletionRequest, ErrorAction, LanguageClient, WorkDoneProgress, type Middleware } from 'vscode-languageclient/node';
import { setContext } from './context';
import { withoutKey } from './model';
import type { Page } from './page';
import type { Plugin } from './plugins';
import { Program } from './program';
import type { Row, Status } from './rows';
import { sendScripts } from './scripts';
import { ownSetting, serverSettings } from './settings';
import { suggestCommand } from './suggest';

interface Answers {
  'skillsp/tree': Row;
  'skillsp/status': { text: string; lines: string[]; status?: Status; pending?: boolean; plugins?: string } | null;
  'skillsp/plugins': { text: string; plugins: Plugin[] };
  'skillsp/explainPage': Page;
  'skillsp/summaryPage': Page;
  'skillsp/auditPage': Page;
  'skillsp/installedPage': Page;
}

const documentSelector = [
  { language: 'skill' },
  { language: 'markdown' },
  { pattern: '**/*.md' }, // VS Code gives subagents and instructions languages of their own
  { pattern: '**/{*hooks*.json,hooks/*.json,evals/*.json,config/schema.yaml,config/config.yaml}' },
  { pattern: '**/{evals/*/*.json,evals.json,*_queries.json,case.yaml}' },
  // BEGIN generated from the runtimes by `go test ./editors -update`
  { pattern: '**/{plugin.json,marketplace.json,gemini-extension.json}' },
  { pattern: '**/{agents/openai.yaml,.skillsp.yaml,index.json,opencode.json,opencode.jsonc,openclaw.json}' },
  { pattern: '**/{.sid-code,.claude,.codex,.gemini,copilot,.copilot}/{*.json,config.toml}' },
  // END generated
].map((filter) => ({ scheme: 'file', ...filter }));

/** The reason is a sentence for the user. The context key `skillsp.state` has the kind. */
export type ServerState = { kind: 'starting' } | { kind: 'running' } | { kind: 'stopped'; reason: string };

/** What is offered when the server has stopped. */
export const remedies = [
  { title: 'Restart Server', command: 'skillsp.restart' },
  { title: 'Show Log', command: 'skillsp.showLog' },
];

const startSeconds = 15;

/** A client that does not show the failures of a start or a stop, since Server describes them to the user. */
class Client extends LanguageClient {
  override error(message: string, data?: unknown, show: boolean | 'force' = true): void {
    if (this.isRunning()) {
      super.error(message, data, show === true);
    } else {
      this.outputChannel.debug(message, data);
    }
  }
}

interface Run {
  program: Program;
  client: Client;
  scripts?: vscode.Disposable;
}

/** The language server's process, across restarts. */
export class Server {
  private readonly changed = new vscode.EventEmitter<void>();
  /** Fires when the state has changed, or an answer may be out of date. */
  readonly onDidChange = this.changed.event;
  readonly log = vscode.window.createOutputChannel('skillsp', { log: true });
  private current: ServerState = { kind: 'starting' };
  private run: Run | undefined;
  private stopping: Promise<unknown> = Promise.resolve();

  constructor(
    private readonly bundled: string,
    private readonly middleware: Middleware,
  ) {}

  get state(): ServerState {
    return this.current;
  }

  private enter(state: ServerState): void {
    this.current = state;
    setContext('skillsp.state', state.kind);
    this.changed.fire();
  }

  /** Starts the server, or starts it again. It gives up a start that is under way. */
  async restart(): Promise<void> {
    const starting: ServerState = { kind: 'starting' };
    const stopped = this.stop();
    this.enter(starting);
    await stopped;
    if (this.current === starting) {
      await this.start();
    }
  }

  private async start(): Promise<void> {
    const path = ownSetting('path');
    const subject = path ? `The program in the skillsp.path setting (${path})` : 'The skillsp server';
    const fail = (how: string): void => {
      const reason = `${subject} ${how}.`;
      this.log.error(reason);
      void this.stop();
      this.enter({ kind: 'stopped', reason });
    };
    let run: Run;
    try {
      const program = new Program(path || this.bundled, (line) => {
        this.log.info(line);
      });
      run = this.run = { program, client: this.clientOf(program) };
    } catch (failure) {
      fail(`cannot be run (${String(failure)})`);
      return;
    }

    const late = new Promise<string>((resolve) => setTimeout(resolve, startSeconds * 1000, `did not answer within ${String(startSeconds)} seconds`));
    // When the connection fails, the way that the program ends says more.
    const failed = Promise.race([run.program.ended, late]);
    const failure = await Promise.race([failed, run.client.start().then(() => undefined, () => failed)]);
    if (failure === undefined && this.run === run) {
      run.scripts = sendScripts(run.client);
      this.enter({ kind: 'running' });
    }
    void Promise.resolve(failure ?? run.program.ended).then((how) => {
      if (this.run === run) {
        fail(how);
      }
    });
  }

  private clientOf({ child }: Program): Client {
    const client: Client = new Client('skillsp', 'skillsp', () => Promise.resolve({ reader: child.stdout, writer: child.stdin }), {
      documentSelector,
      initializationOptions: serverSettings(),
      // eslint-disable-next-line @typescript-eslint/no-deprecated -- the server registers for no notice of changes
      synchronize: { configurationSection: 'skillsp' },
      outputChannel: this.log,
      traceOutputChannel: withoutKey(this.log),
      middleware: {
        ...this.middleware,
        workspace: {
          ...this.middleware.workspace,
          configuration: () => [serverSettings()],
          didChangeConfiguration: () => client.sendNotification('workspace/didChangeConfiguration', { settings: { skillsp: serverSettings() } }),
        },
      },
      initializationFailedHandler: () => false,
      errorHandler: { error: () => ({ action: ErrorAction.Continue }), closed: () => ({ action: CloseAction.DoNotRestart }) },
    });
    client.registerFeature({
      fillClientCapabilities: (capabilities) => {
        capabilities.experimental = { skillsp: { suggestCommand } };
      },
      initialize: () => undefined,
      getState: () => ({ kind: 'static' }),
      clear: () => undefined,
    });
    client.onNotification('skillsp/didChange', () => {
      this.changed.fire();
    });
    return client;
  }

  /** Asks the server to end, and ends it if it does not. */
  async stop(): Promise<void> {
    const run = this.run;
    this.run = undefined;
    if (run) {
      run.scripts?.dispose();
      // The client refuses to stop unless it runs, and gives up after two seconds.
      this.stopping = run.client.dispose().catch(() => undefined).then(() => {
        run.program.kill();
      });
    }
    await this.stopping;
  }

  /** The client, while the server runs. */
  private get client(): Client | undefined {
    return this.run?.client.isRunning() ? this.run.client : undefined;
  }

  /** Whether the server has proposals at a place. */
  async proposes(document: vscode.TextDocument, position: vscode.Position): Promise<boolean> {
    const client = this.client;
    const place = client?.code2ProtocolConverter.asTextDocumentPositionParams(document, position);
    const items = place && (await client?.sendRequest(CompletionRequest.type, place).catch(() => null));
    return Array.isArray(items) && items.length > 0;
  }

  /** Sends any request. There is no answer while the server is down. */
  async send<R>(method: string, params: object, cancel?: vscode.CancellationToken, progress?: vscode.Progress<{ message?: string }>): Promise<R | undefined> {
    const client = this.client;
    const workDoneToken = progress && randomUUID();
    const following = workDoneToken && client?.onProgress(WorkDoneProgress.type, workDoneToken, ({ message }) => {
      progress.report({ message });
    });
    try {
      return await client?.sendRequest<R>(method, { ...params, workDoneToken }, cancel ?? CancellationToken.None);
    } catch (failure) {
      if (client === this.client) {
        throw failure;
      }
      return undefined;
    } finally {
      following?.dispose();
    }
  }

  /** Asks about a file. */
  ask<M extends keyof Answers>(method: M, file?: vscode.Uri, more: object = {}): Promise<Answers[M] | undefined> {
    return this.send(method, { uri: file?.toString(), ...more });
  }
}
