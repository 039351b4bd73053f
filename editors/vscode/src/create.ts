import * as vscode from 'vscode';
import manifest from '../package.json';
import { fileInView } from './context';
import { plain } from './icons';
import type { Server } from './server';

const runtimes = manifest.contributes.configuration.properties['skillsp.runtimes'].items.enum.filter((name) => name !== 'all');
const fields = ['runtime', 'name', 'description'] as const;
const prompts = {
  runtime: 'The runtime that will load the skill',
  name: 'Name, in lowercase words joined by hyphens',
  description: 'What the skill does, and when to use it',
};

type Field = (typeof fields)[number];

/** The answer to `skillsp/checkNew`. */
interface FieldError {
  field: Field;
  message: string;
  remedy?: { title: string; runtimes?: string[]; uri?: string };
}

/** The command New Skill. What was typed stays until a skill is made of it, since any other quick input closes this one. */
export class NewSkill {
  private draft = { runtime: '', name: '', description: '' };
  private near: string | undefined;

  constructor(private readonly server: Server) {}

  start(): void {
    this.near = fileInView()?.toString();
    this.ask('runtime');
  }

  private ask(field: Field, problem?: string): void {
    const input = field === 'runtime' ? this.pickRuntime() : this.type(field, problem);
    const previous = fields[fields.indexOf(field) - 1];
    let open = true;
    input.title = 'New Skill';
    input.step = fields.indexOf(field) + 1;
    input.totalSteps = fields.length;
    input.ignoreFocusOut = true;
    if (previous) {
      input.buttons = [vscode.QuickInputButtons.Back];
      input.onDidTriggerButton(() => {
        this.ask(previous);
      });
    }
    input.onDidAccept(async () => {
      if (input.busy) {
        return;
      }
      input.busy = true;
      const error = await this.submit(field).catch((failure: unknown): FieldError => ({
        field,
        message: failure instanceof Error ? failure.message : String(failure),
      }));
      if (!error) {
        input.hide();
      } else if (open && error.field === 'runtime') {
        input.hide();
        await this.refuseRuntime(error);
      } else if (open) {
        // It is not an error yet that a later field is still empty.
        const next = fields[fields.indexOf(field) + 1];
        const later = next && fields.indexOf(error.field) > fields.indexOf(field);
        this.ask(later ? next : error.field, later ? undefined : error.message);
      }
    });
    input.onDidHide(() => {
      open = false;
      input.dispose();
    });
    input.show();
  }

  /** A row of the list would cut the reason off, so a dialog shows it. */
  private async refuseRuntime({ message, remedy }: FieldError): Promise<void> {
    const other = { title: 'Choose Another Runtime' };
    const chosen = await vscode.window.showWarningMessage(`Cannot create the skill: ${message}.`, { modal: true }, ...(remedy ? [remedy] : []), other);
    if (chosen === other) {
      this.ask('runtime');
    } else if (chosen && remedy?.runtimes) {
      const { Global, Workspace } = vscode.ConfigurationTarget;
      await vscode.workspace.getConfiguration('skillsp').update('runtimes', remedy.runtimes, vscode.workspace.workspaceFolders ? Workspace : Global);
      this.ask('name');
    } else if (chosen && remedy?.uri) {
      await vscode.window.showTextDocument(vscode.Uri.parse(remedy.uri));
    }
  }

  private pickRuntime(): vscode.QuickPick<vscode.QuickPickItem> {
    const pick = vscode.window.createQuickPick();
    pick.placeholder = prompts.runtime;
    pick.items = runtimes.map((label) => ({ label }));
    pick.activeItems = pick.items.filter(({ label }) => label === (this.draft.runtime || runtimes[0]));
    pick.onDidChangeSelection(([picked]) => {
      this.draft.runtime = picked?.label ?? this.draft.runtime;
    });
    return pick;
  }

  private type(field: Field, problem?: string): vscode.InputBox {
    const box = vscode.window.createInputBox();
    box.prompt = prompts[field];
    box.value = this.draft[field];
    box.valueSelection = [box.value.length, box.value.length];
    box.validationMessage = problem && plain(problem);
    box.onDidChangeValue((value) => {
      if (value !== this.draft[field]) {
        this.draft[field] = value;
        box.validationMessage = undefined;
      }
    });
    return box;
  }

  /** Returns the field that needs the author next, or creates the skill. */
  private async submit(field: Field): Promise<FieldError | undefined> {
    const request = { ...this.draft, name: this.draft.name.trim(), lang: vscode.env.language.startsWith('zh') ? 'zh' : 'en', uri: this.near };
    const stopped = { field, message: 'skillsp is not running. Restart the server. Your input will be kept.' };
    const error = await this.server.send<FieldError | null>('skillsp/checkNew', request);
    if (error !== null) {
      return error ?? stopped;
    }
    if (field !== 'description') {
      return { field: 'description', message: '' };
    }
    const made = await this.server.send<string[]>('workspace/executeCommand', { command: 'skillsp.new', arguments: [request] });
    if (!made) {
      return stopped;
    }
    this.draft = { runtime: request.runtime, name: '', description: '' };
    if (made[0]) {
      await vscode.window.showTextDocument(vscode.Uri.parse(made[0]), { preview: false });
    }
    return undefined;
  }
}
