import * as vscode from 'vscode';
import { NewSkill } from './create';
import { tryRequest, type Question } from './match';
import { clearKey, setKey } from './model';
import { Moves } from './moves';
import { offerPages } from './pages';
import { choosePlugins } from './plugins';
import { Server } from './server';
import { showSkills } from './skills';
import { showStatus } from './status';
import { suggestWhileTyping } from './suggest';
import { showTests } from './tests';

let running: Server | undefined;

export async function activate(context: vscode.ExtensionContext): Promise<void> {
  const bundled = context.asAbsolutePath(process.platform === 'win32' ? 'dist/skillsp.exe' : 'dist/skillsp');
  const moves = new Moves();
  const server = new Server(bundled, {
    sendRequest: moves.sendRequest,
    workspace: { handleApplyEdit: moves.handleApplyEdit },
    // A lens opens the editor's own view, not the server's temporary file.
    executeCommand: (command, args: unknown[], next): unknown => {
      if (command === 'skillsp.match' && (args[0] as Question | undefined)?.show) {
        return vscode.commands.executeCommand('skillsp.tryRequest', ...args);
      }
      return command === 'skillsp.explain' ? vscode.commands.executeCommand('skillsp.showExplanation', ...args) : next(command, args);
    },
  });
  const newSkill = new NewSkill(server);
  running = server;

  context.subscriptions.push(
    offerPages(server, context.extensionUri),
    moves.register(),
    suggestWhileTyping(server),
    showStatus(server),
    showSkills(server),
    vscode.commands.registerCommand('skillsp.fixAll', () =>
      vscode.commands.executeCommand('editor.action.sourceAction', { kind: 'source.fixAll.skillsp', apply: 'first' }),
    ),
    vscode.commands.registerCommand('skillsp.tryRequest', (given?: Question) => {
      tryRequest(server, given);
    }),
    vscode.commands.registerCommand('skillsp.newSkill', () => {
      newSkill.start();
    }),
    showTests(server, context.secrets),
    vscode.commands.registerCommand('skillsp.setKey', () => setKey(context.secrets)),
    vscode.commands.registerCommand('skillsp.clearKey', () => clearKey(context.secrets)),
    vscode.commands.registerCommand('skillsp.choosePlugins', () => choosePlugins(server)),
    vscode.commands.registerCommand('skillsp.restart', () => server.restart()),
    vscode.commands.registerCommand('skillsp.showLog', () => {
      server.log.show(true);
    }),
    vscode.workspace.onDidChangeConfiguration(async (event) => {
      if (event.affectsConfiguration('skillsp.path')) {
        await server.restart();
      }
    }),
  );
  await server.restart();
}

export function deactivate(): Promise<void> | undefined {
  return running?.stop();
}
