// States: those that the user saves, and one for each game of where it was left.
import { c, PW_CYCLES_PER_SECOND, takeBytes } from "../core/core.ts";
import { stem } from "../format.ts";
import { takeOverKeys } from "../input/keyboard.ts";
import { download, type Entry, entriesOf, keep, read } from "../store/library.ts";
import { thumbnail } from "../ui/picture.ts";
import { announce, say } from "./notices.ts";
import { launch, machine, type Session, session } from "./session.ts";
import { inTurn } from "./work.ts";

const CLIP_CYCLES = 120 * PW_CYCLES_PER_SECOND;
const autosavedAt = new WeakMap<Session, number>();

export const titleOf = ({ machine: owner, name }: Session) => c.pw_get_game(owner).title ?? stem(name);
export const isAutosave = ({ key }: Entry) => key.startsWith("left/");

function keepState(from: Session, key: string, title: string): Promise<boolean> {
  const label = { key, name: `${stem(from.name)}.state`, game: from.game, title, thumbnail: thumbnail(from.machine) };
  return keep({ kind: "state", ...label }, takeBytes(c.pw_save(from.machine)));
}

export async function saveState(): Promise<void> {
  const isStored = await keepState(session.value, `state/${Date.now()}`, titleOf(session.value));
  say(isStored ? "Saved" : "Saved in this tab only");
  navigator.storage?.persist?.().catch(() => {});
}

/** Two places take turns, so that touching a game does not at once replace where the last visit left it. */
const autosaveKeys = new WeakMap<Session, string>();

export function autosave(from: Session): void {
  const cycles = c.pw_cycles(from.machine);
  if (!from.isTouched || autosavedAt.get(from) === cycles) return;
  const newest = entriesOf("state").find((entry) => isAutosave(entry) && entry.game === from.game);
  const key = autosaveKeys.get(from) ?? `left/${from.game}/${newest?.key.endsWith("/0") ? 1 : 0}`;
  autosaveKeys.set(from, key);
  autosavedAt.set(from, cycles);
  keepState(from, key, `${titleOf(from)}, as you left it`);
}

/** A state or a recording. */
export function openSaved(name: string, bytes: Uint8Array, isStopped = false): void {
  const { model, firmware } = c.pw_identify(bytes);
  launch({
    name,
    model,
    firmware,
    isStopped,
    start(next) {
      if (c.pw_is_recording(bytes)) next.replayEnd = c.pw_replay(next.machine, bytes).end;
      else c.pw_restore(next.machine, bytes);
    },
  });
  if (session.value.replayEnd !== undefined || isStopped) return;
  c.pw_take_over(machine());
  takeOverKeys();
}

export const loadState = ({ key, name }: Entry) => inTurn(async () => openSaved(name, await read(key)));

export async function loadNewestState(): Promise<void> {
  const newest = entriesOf("state").find((entry) => !isAutosave(entry) && entry.game === session.value.game);
  if (newest) await loadState(newest);
  say(newest ? "Loaded" : "Nothing has been saved of this game");
}

export function offerToResume(): void {
  const [newest] = entriesOf("state");
  if (newest)
    announce({ text: `Welcome back: ${newest.title}`, action: { label: "Resume", run: () => loadState(newest) } });
}

export function downloadRecording(): void {
  const now = c.pw_cycles(machine());
  download(`${stem(session.value.name)}.rec`, takeBytes(c.pw_clip(machine(), Math.max(0, now - CLIP_CYCLES), now)));
}
