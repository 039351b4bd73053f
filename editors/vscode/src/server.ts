import * as vscode from 'vscode';
import { LanguageClient, State, type Middleware } from 'vscode-languageclient/node';

/** A runtime, a status or a skill in the Skills view. */
export interface Row {
  label: string;
  detail: string;
  tooltip: string;
  status: string;
  uri?: string;
  children: Row[];
}

interface Answers {
  'skillsp/skills': Row[];
  'skillsp/status': { text: string; lines: string[]; listed: boolean } | null;
  'skillsp/summary': string;
  'skillsp/explain': string;
}

const documentSelector = [
  { language: 'skill' },
  { language: 'markdown' },
  { pattern: '**/{config/schema.yaml,config/config.yaml,agents/openai.yaml,.skillsp.yaml,index.json,opencode.json,opencode.jsonc}' },
  { pattern: '**/{.sid-code,.claude,.codex,.gemini,.copilot,copilot}/{*.json,config.toml}' },
].map((filter) => ({ scheme: 'file', ...filter }));

/** The language server's process, across restarts. */
export class Server {
  private readonly changed = new vscode.EventEmitter<void>();
  /** Fires when an answer may be out of date. */
  readonly onDidChange = this.changed.event;
  private readonly log = vscode.window.createOutputChannel('skillsp', { log: true });
  private client: LanguageClient | undefined;
  private turn: Promise<void> = Promise.resolve();

  constructor(
    private readonly bundled: string,
    private readonly middleware: Middleware,
  ) {}

  /** Starts the server, or starts it again. The client itself shows a failure. */
  restart(): Promise<void> {
    this.turn = this.turn.then(async () => {
      await this.stop();
      await this.start();
    }).catch((failure: unknown) => {
      this.log.error(String(failure));
    });
    return this.turn;
  }

  private async start(): Promise<void> {
    const settings = vscode.workspace.getConfiguration('skillsp');
    const command = settings.get<string>('path') || this.bundled;
    this.client = new LanguageClient('skillsp', 'skillsp', { command, args: ['serve'] }, {
      documentSelector,
      initializationOptions: settings,
      // eslint-disable-next-line @typescript-eslint/no-deprecated -- the server registers for no notice of changes
      synchronize: { configurationSection: 'skillsp' },
      outputChannel: this.log,
      middleware: this.middleware,
    });
    this.client.registerFeature({
      fillClientCapabilities: (capabilities) => {
        capabilities.experimental = { skillsp: {} };
      },
      initialize: () => undefined,
      getState: () => ({ kind: 'static' }),
      clear: () => undefined,
    });
    this.client.onNotification('skillsp/didChange', () => {
      this.changed.fire();
    });
    await this.client.start();
  }

  async stop(): Promise<void> {
    const client = this.client;
    this.client = undefined;
    if (client?.state === State.Running) {
      await client.dispose();
    }
  }

  /** Asks about a file. There is no answer while the server is down. */
  async ask<M extends keyof Answers>(method: M, file?: vscode.Uri): Promise<Answers[M] | undefined> {
    if (this.client?.state !== State.Running) {
      return undefined;
    }
    return this.client.sendRequest<Answers[M]>(method, file ? { uri: file.toString() } : {});
  }
}
