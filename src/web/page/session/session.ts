// The machine that the page shows, and putting another in its place.
import { batch, signal } from "@preact/signals";
import { c, type Machine, PW_CMOS_SIZE, PW_IN_EDITOR, viewBytes, withRoom } from "../core/core.ts";
import { DiscKeeper, type Memory } from "../store/discs.ts";
import { changeSettings, settings } from "../store/settings.ts";
import { cancelJobsOf } from "./jobs.ts";

export interface Session {
  machine: Machine;
  keeper: DiscKeeper;
  /** Of the file that was opened. */
  name: string;
  /** What its saves and notes are kept under. */
  game: string;
  /** The latest cycle that it has reached, and can come forward to again. */
  furthest: number;
  /** Of the scene, while a recording plays. */
  replayEnd?: number;
  /** It runs flat out until its drive has been used and has stopped. */
  hurry?: "to start" | "to stop";
  /** The user has done something that they might want to come back to. */
  isTouched?: boolean;
}

export interface Launch {
  name: string;
  model?: string | null;
  firmware?: string | null;
  /** Without what was kept of its discs and settings. */
  memory?: Memory;
  isStopped?: boolean;
  /** Gives it its disc or state. If this throws, the old machine goes on. */
  start(session: Session): void;
}

/** It waits at power-on as `pitwall --headless` does, without anything that was kept. */
export const isAsHeadless = location.hash === "#stopped";

export type View = "play" | "debug" | "laps";
export const view = signal<View>("play");
export const session = signal<Session>(undefined as never);
export const machine = () => session.value.machine;
/** In real time. */
export const isRunning = signal(false);
/** It goes up when the machine has moved or changed, and a few times a second while it runs. */
export const moment = signal(0);
/** It goes up when the past may be another than it was. */
export const era = signal(0);
/** Called with a session that is about to be shown, and with one that is about to go. */
export const onArriving = new Set<(arriving: Session) => void>();
export const onLeaving = new Set<(leaving: Session) => void>();

const keepers = new Map<Machine, DiscKeeper>();
export const keeperOf = (owner: Machine) => keepers.get(owner);

/** For a component: the machine, which is drawn again whenever that changes. */
export function watchMachine(): Machine {
  void moment.value;
  return machine();
}

export function moved(): void {
  const now = session.peek();
  now.furthest = Math.max(now.furthest, c.pw_cycles(now.machine));
  moment.value = moment.peek() + 1;
}

/** After an input, which ends what a rewind had left ahead. */
export function rewritten(): void {
  session.value.furthest = 0;
  session.value.isTouched = true;
  era.value++;
  moved();
}

export function keepCmos({ machine: owner }: Session): void {
  const cmos = withRoom("uint8_t", PW_CMOS_SIZE, (room) =>
    c.pw_get_cmos(owner, room) ? [...viewBytes(room, PW_CMOS_SIZE)] : [],
  );
  if (cmos.length && String(cmos) !== String(settings.value.cmos)) changeSettings({ cmos });
}

export function restoreCmos(owner: Machine): void {
  if (settings.value.cmos.length !== PW_CMOS_SIZE) return;
  withRoom("uint8_t", PW_CMOS_SIZE, (room) => {
    viewBytes(room, PW_CMOS_SIZE).set(settings.value.cmos);
    c.pw_set_cmos(owner, room);
  });
}

function destroy(old: Machine): void {
  cancelJobsOf(old);
  keepers.delete(old);
  c.pw_destroy(old);
}

export function launch({ name, model, firmware, memory, isStopped, start }: Launch): void {
  const old = session.peek() as Session | undefined;
  const chosen = settings.value;
  // The new machine may be given one of these discs.
  old?.keeper.save(true);
  const made = c.pw_create(
    model ?? chosen.model,
    firmware ?? (chosen.firmware === "automatic" ? null : chosen.firmware),
    null,
  );
  const next: Session = { machine: made, keeper: new DiscKeeper(made, memory), name, game: "", furthest: 0 };
  keepers.set(made, next.keeper);
  c.web_listen(made);
  c.pw_set_manner(made, PW_IN_EDITOR);
  c.pw_set_drawing(made, true);
  try {
    start(next);
  } catch (error) {
    destroy(made);
    throw error;
  }
  next.game = String(c.pw_game_id(made));
  c.pw_start_timing(made);
  if (old) {
    for (const leave of onLeaving) leave(old);
    destroy(old.machine);
  }
  for (const arrive of onArriving) arrive(next);
  batch(() => {
    session.value = next;
    isRunning.value = !isStopped;
    era.value++;
    moved();
  });
}
