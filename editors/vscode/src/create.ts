import * as vscode from 'vscode';
import manifest from '../package.json';

const runtimes = manifest.contributes.configuration.properties['skillsp.runtimes'].items.enum.filter((name) => name !== 'all');

/** Asks for a skill's runtime, name and description, and has the server create it. */
export async function createSkill(): Promise<void> {
  const near = vscode.window.activeTextEditor?.document.uri.toString();
  const runtime = await vscode.window.showQuickPick(runtimes, { placeHolder: 'The runtime that will load the skill' });
  const name = runtime && (await vscode.window.showInputBox({ prompt: 'Name, in lower-case words joined by hyphens' }));
  const description = name && (await vscode.window.showInputBox({ prompt: 'What the skill does, and when to use it' }));
  if (!description) {
    return;
  }
  const made = await vscode.commands.executeCommand<string[] | undefined>('skillsp.new', { runtime, name, description, uri: near });
  for (const [index, file] of (made ?? []).entries()) {
    const document = await vscode.workspace.openTextDocument(vscode.Uri.parse(file));
    await document.save();
    if (index === 0) {
      await vscode.window.showTextDocument(document);
    }
  }
}
