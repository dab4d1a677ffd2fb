// Who gets each key: the page's hotkeys, which are the window's, and then the BBC.
import { FAST_FORWARD, REWIND, speed } from "../session/clock.ts";
import { say, tryTo } from "../session/notices.ts";
import { chooseFiles } from "../session/opening.ts";
import { downloadRecording, loadNewestState, saveState } from "../session/saves.ts";
import { isRunning, view } from "../session/session.ts";
import { isMoving, resume, stop, stopOrResume } from "../session/work.ts";
import { wakeSound } from "../sound/sound.ts";
import { changeSettings, settings } from "../store/settings.ts";
import { openDialog } from "../ui/parts.tsx";
import { downloadScreenshot } from "../ui/picture.ts";
import { keyDown, paste, release, releaseAll } from "./keyboard.ts";

export interface Hotkey {
  label: string;
  /** With Alt, as KeyboardEvent.code has it. */
  code: string;
  alone?: string;
  run(): unknown;
  /** For one that is held. */
  end?(): void;
}

const atSpeed = (held: number) => ({
  run: () => {
    speed.value = held;
  },
  end: () => {
    speed.value = 1;
  },
});

function nextLayout(): void {
  const layout = ({ automatic: "positional", positional: "symbolic", symbolic: "automatic" } as const)[
    settings.value.layout
  ];
  changeSettings({ layout });
  say(`Keyboard layout: ${layout}`);
}

function toggleDebugger(): void {
  view.value = view.value === "debug" && !isMoving() ? "play" : "debug";
  (view.value === "debug" ? stop : resume)();
}

export const HOTKEYS = {
  help: { label: "Help and settings", code: "KeyH", run: () => openDialog("settings") },
  open: { label: "Open a file", code: "KeyO", run: chooseFiles },
  pause: {
    label: "Pause",
    code: "KeyP",
    alone: "Pause",
    run: stopOrResume,
  },
  rewind: { label: "Rewind (hold)", code: "KeyR", alone: "PageDown", ...atSpeed(REWIND) },
  fast: { label: "Fast-forward (hold)", code: "KeyF", alone: "PageUp", ...atSpeed(FAST_FORWARD) },
  save: { label: "Save", code: "KeyS", run: saveState },
  load: { label: "Load the last save", code: "KeyL", run: loadNewestState },
  fullScreen: {
    label: "Full screen",
    code: "Enter",
    run: () => (document.fullscreenElement ? document.exitFullscreen() : document.documentElement.requestFullscreen()),
  },
  mute: { label: "Mute", code: "KeyM", run: () => changeSettings({ muted: !settings.value.muted }) },
  paste: { label: "Paste", code: "KeyV", run: async () => paste(await navigator.clipboard.readText()) },
  layout: { label: "Keyboard layout", code: "KeyK", run: nextLayout },
  screenshot: { label: "Screenshot", code: "KeyG", run: downloadScreenshot },
  recording: { label: "Download a recording", code: "KeyE", run: downloadRecording },
  debug: { label: "Stop in the debugger, and back", code: "KeyD", run: toggleDebugger },
} satisfies Record<string, Hotkey>;

export const chordOf = ({ code }: Hotkey) => `Alt+${code.replace("Key", "")}`;

/** The picture has the keys while it has the focus, and in Play while nothing else has. */
const isForMachine = ({ target }: Event) =>
  isRunning.value &&
  view.value !== "laps" &&
  ((target as Element).matches?.(".takes-keys") || (target === document.body && view.value === "play"));

export function listenToKeys(): void {
  const held = new Map<string, Hotkey>();
  addEventListener("keydown", (event) => {
    wakeSound();
    const { code, altKey, ctrlKey, metaKey, shiftKey } = event;
    if (metaKey || document.querySelector("dialog[open]")) return;
    const hotkey = Object.values<Hotkey>(HOTKEYS).find((key) =>
      altKey && !ctrlKey ? key.code === code : key.alone === code && isForMachine(event),
    );
    // These are the browser's: Shift+Tab is the way out of the picture, and Ctrl+V pastes.
    const isBrowsers = (code === "Tab" && shiftKey) || (code === "KeyV" && ctrlKey);
    if (hotkey && !event.repeat) {
      held.set(code, hotkey);
      tryTo(hotkey.run);
    }
    if (hotkey || (isForMachine(event) && !isBrowsers && keyDown(event))) event.preventDefault();
  });
  addEventListener("keyup", ({ code }) => {
    held.get(code)?.end?.();
    held.delete(code);
    release(code);
  });
  addEventListener("blur", () => {
    releaseAll();
    speed.value = 1;
  });
  addEventListener("paste", (event) => {
    if (isForMachine({ target: document.activeElement } as Event))
      tryTo(() => paste(event.clipboardData?.getData("text") ?? ""));
  });
  addEventListener("pointerup", wakeSound);
}
