"use strict";
const execFile = require("node:util").promisify(require("node:child_process").execFile);
const vscode = require("vscode");

// VS Code says nothing if an adapter cannot be started, so it is tried first.
async function createDebugAdapterDescriptor(session) {
  const path = vscode.workspace.getConfiguration("pitwall").get("path");
  const options = { cwd: session.workspaceFolder?.uri.fsPath };
  await execFile(path, ["--version"], options).catch((error) => {
    throw new Error(`Cannot run "${path}" (${error.code}). Put pitwall on the PATH, or set pitwall.path.`);
  });
  return new vscode.DebugAdapterExecutable(path, ["dap"], options);
}

exports.activate = (context) => {
  context.subscriptions.push(vscode.debug.registerDebugAdapterDescriptorFactory("pitwall", { createDebugAdapterDescriptor }));
};
