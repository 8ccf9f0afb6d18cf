// Starts `cgtproof lsp` for .cgp files. All the work is the server's.

import { commands, window, workspace, type ExtensionContext } from "vscode";
import { LanguageClient } from "vscode-languageclient/node";

let client: LanguageClient | undefined;

export async function activate(context: ExtensionContext): Promise<void> {
  async function start(): Promise<void> {
    await deactivate();
    const settings = workspace.getConfiguration("cgtproof");
    const command = settings.get("path", "cgtproof");
    client = new LanguageClient(
      "cgtproof",
      { command, args: ["lsp", ...settings.get<string[]>("arguments", [])] },
      { documentSelector: ["file", "untitled"].map((scheme) => ({ scheme, language: "cgp" })) },
    );
    try {
      await client.start();
    } catch {
      void window.showErrorMessage(`Cannot run "${command} lsp". Install cgtproof, or set cgtproof.path.`);
    }
  }

  // One after another, or two quick changes of a setting would leave two servers running.
  let started = start();
  const restart = () => (started = started.then(start, start));
  context.subscriptions.push(
    commands.registerCommand("cgtproof.restart", restart),
    workspace.onDidChangeConfiguration((change) => (change.affectsConfiguration("cgtproof") ? restart() : undefined)),
  );
  await started;
}

export async function deactivate(): Promise<void> {
  if (client?.isRunning()) {
    await client.dispose();
  }
  client = undefined;
}
