// If Undo or Redo returns a file to its saved text while it is being saved, VS Code
// takes it for unchanged, and loses the step. So their keys wait for our saves.
import * as vscode from 'vscode';
import { setContext } from './context';

/** Saves the files that a move has edited. */
export class Saves {
  private readonly running = new Set<Promise<unknown>>();

  async save(file: vscode.Uri): Promise<void> {
    if (!vscode.workspace.getConfiguration('files.refactoring').get('autoSave')) {
      return;
    }
    setContext('skillsp.saving', true);
    const saving = Promise.resolve(vscode.workspace.openTextDocument(file)).then((document) => document.save());
    this.running.add(saving);
    try {
      await saving;
    } finally {
      this.running.delete(saving);
      setContext('skillsp.saving', this.running.size > 0);
    }
  }

  register(): vscode.Disposable {
    return vscode.commands.registerCommand('skillsp.afterSaving', async (step: unknown) => {
      while (this.running.size > 0) {
        await Promise.allSettled(this.running);
      }
      await vscode.commands.executeCommand(step === 'redo' ? 'redo' : 'undo');
    });
  }
}
