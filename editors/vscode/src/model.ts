import * as vscode from 'vscode';
import { openOwnSettings, ownSetting, ownValue } from './settings';

/** Whom the trigger tests ask, as the server's request `skillsp/runTests` takes it. */
export interface Model {
  endpoint: string;
  model: string;
  body?: unknown;
  apiKey?: string | undefined;
}

const secretName = 'skillsp.test.key';

/** Shows a problem with the ways to fix it. */
export async function offerSetup(problem: string, withKey = true): Promise<void> {
  const picked = await vscode.window.showErrorMessage(problem, 'Open Settings', ...(withKey ? ['Set Key'] : []));
  if (picked === 'Set Key') {
    await vscode.commands.executeCommand('skillsp.setKey');
  } else if (picked) {
    await openOwnSettings('skillsp.test');
  }
}

/** The model in the user's own settings, with the key if that was given for this very endpoint. */
export async function chosenModel(secrets: vscode.SecretStorage): Promise<Model | undefined> {
  const [endpoint, model] = [ownSetting('test.endpoint'), ownSetting('test.model')];
  if (!endpoint || !model) {
    return undefined;
  }
  const stored = JSON.parse((await secrets.get(secretName)) ?? '{}') as Partial<Model>;
  return { endpoint, model, body: ownValue('test.body'), apiKey: stored.endpoint === endpoint ? stored.apiKey : undefined };
}

export async function setKey(secrets: vscode.SecretStorage): Promise<void> {
  const endpoint = ownSetting('test.endpoint');
  if (!endpoint) {
    void offerSetup('An API key is stored for one endpoint. First set skillsp.test.endpoint in your user settings.', false);
    return;
  }
  const prompt = `Enter the API key for ${endpoint.replace(/\?.*/s, '')}. It is sent only to this endpoint.`;
  const apiKey = (await vscode.window.showInputBox({ prompt, password: true, ignoreFocusOut: true }))?.trim();
  if (apiKey) {
    await secrets.store(secretName, JSON.stringify({ endpoint, apiKey }));
    vscode.window.setStatusBarMessage('The key is stored.', 10_000);
  }
}

export async function clearKey(secrets: vscode.SecretStorage): Promise<void> {
  await secrets.delete(secretName);
  vscode.window.setStatusBarMessage('The key is cleared.', 10_000);
}

/** The log, for the client's trace. That shows the parameters of each request, and a workspace can make it verbose. */
export function withoutKey(log: vscode.LogOutputChannel): vscode.LogOutputChannel {
  const trace = (message: string): void => {
    const masked = message.replaceAll(/("apiKey": ?)"(?:[^"\\]|\\.)*"/g, '$1"***"');
    log.trace(masked.replaceAll(/("endpoint": ?"[^"?]*\?)(?:[^"\\]|\\.)*"/g, '$1***"'));
  };
  return Object.create(log, { trace: { value: trace } }) as vscode.LogOutputChannel;
}
