import * as vscode from 'vscode';
import { fileInView } from './context';
import { plain } from './icons';
import type { Server } from './server';

/** The argument of the server's command `skillsp.match`. */
export interface Question {
  request: string;
  uri?: string | undefined;
  show?: boolean;
}

interface Hit {
  id: string;
  uri?: string;
  score: number;
  words: string[];
}

interface Answer {
  matches: { runtime: string; title: string; skills: Hit[]; cut: Hit[] }[];
  plugins?: string;
  caveat: string;
}

type Item = vscode.QuickPickItem & { uri?: string | undefined; choosesPlugins?: boolean };

/** The plugins that count come first, where a long ranking cannot push them out of sight. */
function itemsOf(request: string, answer?: Answer): Item[] {
  const plugins = answer?.plugins ? [{ label: `$(plug) ${plain(answer.plugins)}`, description: 'Choose…', choosesPlugins: true }] : [];
  return request ? [...plugins, ...rankingOf(answer)] : plugins;
}

function rankingOf(answer?: Answer): Item[] {
  if (!answer?.matches.length) {
    return [{ label: answer ? 'No runtime lists a skill here.' : 'skillsp is not running.' }];
  }
  return [
    ...answer.matches.flatMap(({ title, skills, cut }): Item[] => [
      { label: title, kind: vscode.QuickPickItemKind.Separator },
      ...skills.map(({ id, uri, score, words }) => ({ label: plain(id), description: plain(`${score.toFixed(2)} · ${words.join(', ')}`), uri })),
      ...(skills.length === 0 ? [{ label: 'No skill matches any word in the request.' }] : []),
      ...cut.map(({ id, uri, words }) => ({
        label: `$(warning) ${plain(id)}`, detail: plain(`Cut from its entry, so not counted: ${words.join(', ')}`), uri,
      })),
    ]),
    { label: '', kind: vscode.QuickPickItemKind.Separator },
    { label: '', description: answer.caveat },
  ];
}

/** Ranks the listed skills while a request is typed, starting from a lens's, and opens the skill that is picked. */
export function tryRequest(server: Server, given?: Question): void {
  const uri = given?.uri ?? fileInView()?.toString();
  // VS Code would move up the labels that contain the typed letters. Its types lack this switch.
  const pick = Object.assign(vscode.window.createQuickPick<Item>(), { sortByLabel: false });
  pick.title = 'Try a Request';
  pick.placeholder = 'What would a user type to the agent?';
  pick.value = given?.request ?? '';
  let turn = 0;

  async function rank(): Promise<void> {
    const [mine, request] = [++turn, pick.value.trim()];
    pick.busy = true;
    const command = { command: 'skillsp.match', arguments: [{ request, uri }] };
    const failureItems = (failure: unknown): Item[] => [{ label: plain(String(failure)) }];
    const items = await server.send<Answer>('workspace/executeCommand', command).then((answer) => itemsOf(request, answer), failureItems);
    if (mine === turn) {
      pick.items = items.map((item) => ({ ...item, alwaysShow: true }));
      pick.activeItems = pick.items.filter(({ choosesPlugins, kind }) => !choosesPlugins && kind !== vscode.QuickPickItemKind.Separator).slice(0, 1);
      pick.busy = false;
    }
  }

  const following = server.onDidChange(rank);
  pick.onDidChangeValue(rank);
  pick.onDidAccept(async () => {
    const [picked, request] = [pick.selectedItems[0], pick.value];
    if (picked?.choosesPlugins) {
      await vscode.commands.executeCommand('skillsp.choosePlugins');
      tryRequest(server, { request, uri });
    } else if (picked?.uri) {
      pick.hide();
      await vscode.window.showTextDocument(vscode.Uri.parse(picked.uri));
    }
  });
  pick.onDidHide(() => {
    turn++;
    following.dispose();
    pick.dispose();
  });
  pick.show();
  void rank();
}
