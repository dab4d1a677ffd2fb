"use strict";
const vscode = require("vscode");

exports.activate = (context) => {
  context.subscriptions.push(
    vscode.debug.registerDebugAdapterDescriptorFactory("pitwall", {
      createDebugAdapterDescriptor: (session) =>
        new vscode.DebugAdapterExecutable(vscode.workspace.getConfiguration("pitwall").get("path"), ["dap"], {
          cwd: session.workspaceFolder?.uri.fsPath,
        }),
    }),
  );
};
