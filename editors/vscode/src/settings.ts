import * as vscode from 'vscode';

/**
 * A setting that only the user may choose. The scope "machine" is not enough: VS Code
 * drops a workspace's "skillsp.path", but lets {"skillsp": {"path": …}} through.
 */
export function ownValue(name: string): unknown {
  return vscode.workspace.getConfiguration('skillsp').inspect(name)?.globalValue;
}

/** Such a setting's text, or "". */
export function ownSetting(name: string): string {
  const value = ownValue(name);
  return typeof value === 'string' ? value.trim() : '';
}

/** Opens such settings. In a remote window, only the remote tab has them. */
export async function openOwnSettings(query: string): Promise<void> {
  const command = vscode.env.remoteName ? 'workbench.action.openRemoteSettings' : 'workbench.action.openSettings';
  await vscode.commands.executeCommand(command, { query });
}

/** The section `skillsp`, as the server gets it. */
export function serverSettings(): object {
  return { ...vscode.workspace.getConfiguration('skillsp'), online: ownValue('online') === true };
}
