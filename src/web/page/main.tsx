import { render } from "preact";
import { type Imports, loadCore, NULL } from "./core/core.ts";
import { followSymbols } from "./debug/symbols.ts";
import { encodings } from "./host/encodings.ts";
import { files } from "./host/files.ts";
import { zips } from "./host/zip.ts";
import { listenToKeys } from "./input/hotkeys.ts";
import { embeddedText, fromBase64, openWhatWasNamed, startFirstMachine } from "./session/arrival.ts";
import { collectLaps, keepFiles, startClock } from "./session/clock.ts";
import { complain, tryTo } from "./session/notices.ts";
import { takeMember } from "./session/opening.ts";
import { autosave } from "./session/saves.ts";
import { keeperOf, onLeaving, session } from "./session/session.ts";
import { startSlipstream } from "./session/starting.ts";
import { commandFromOutside, inTurn, takeOutput } from "./session/work.ts";
import { openLibrary, unstored } from "./store/library.ts";
import { loadSettings } from "./store/settings.ts";
import { App } from "./ui/app.tsx";

declare global {
  interface Window {
    pitwall: { command(text: string): Promise<string> };
  }
}

const host: Imports = {
  ...files,
  ...encodings,
  ...zips,
  page_output: takeOutput,
  page_member: takeMember,
  page_kept_disc: (machine, number, image) => keeperOf(machine)?.bringBack(number, image) ?? NULL,
};

async function start(root: HTMLElement): Promise<void> {
  const packed = new Response(fromBase64(embeddedText("core"))).body as ReadableStream;
  const wasm = new Response(packed.pipeThrough(new DecompressionStream("gzip"))).arrayBuffer();
  // Otherwise the first layout would be made twice.
  for (const font of document.fonts) font.load();
  await Promise.all([wasm.then((bytes) => loadCore(bytes, host)), openLibrary()]);
  await tryTo(loadSettings);
  followSymbols();
  // The settings may ask for ROMs that have since been deleted.
  await tryTo(startFirstMachine);
  if (!session.peek()) startSlipstream({ model: "b", firmware: "open" });

  onLeaving.add(collectLaps).add(autosave);
  listenToKeys();
  startClock();
  render(<App />, root);
  addEventListener("unhandledrejection", ({ reason }) => complain(reason));
  addEventListener("beforeunload", (event) => {
    keepFiles();
    if (unstored.value.size) event.preventDefault();
  });
  await tryTo(() => inTurn(openWhatWasNamed));
}

const root = document.getElementById("page") as HTMLElement;
const started = start(root);
started.catch((error) => {
  root.textContent = `pitwall cannot run in this browser: ${error}`;
});
window.pitwall = { command: (text) => started.then(() => commandFromOutside(text)) };
