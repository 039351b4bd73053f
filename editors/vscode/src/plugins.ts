import * as vscode from 'vscode';
import { fileInView } from './context';
import type { Server } from './server';

/** A plugin that the user can have counted as installed. */
export interface Plugin {
  name: string;
  folder: string;
  own: boolean;
  chosen: boolean;
}

/** Lets the user tick the plugins that count, and keeps them in the setting skillsp.plugins. */
export async function choosePlugins(server: Server): Promise<void> {
  const answer = await server.ask('skillsp/plugins', fileInView());
  if (!answer) {
    await vscode.commands.executeCommand('skillsp.showFailure');
    return;
  }
  if (answer.plugins.length === 0) {
    void vscode.window.showInformationMessage('No plugins were found.');
    return;
  }
  const items = answer.plugins.map(({ name, folder, own, chosen }) => ({
    label: name,
    description: own ? `contains this file · ${folder}` : folder,
    picked: chosen,
  }));
  const picked = await vscode.window.showQuickPick(items, {
    canPickMany: true,
    title: 'Plugins to treat as installed',
    placeHolder: 'The plugin that contains a file is always included. Select any other plugins.',
  });
  if (!picked) {
    return;
  }
  // "*" also takes in the plugins that are added later.
  const names = picked.length === items.length ? ['*'] : [...new Set(picked.map((item) => item.label))];
  const settings = vscode.workspace.getConfiguration('skillsp');
  const { Global, Workspace } = vscode.ConfigurationTarget;
  const needless = names.length === 0 && !settings.inspect('plugins')?.globalValue;
  await settings.update('plugins', needless ? undefined : names, vscode.workspace.workspaceFolders ? Workspace : Global);
}
