// Real time: 50 fields a second by the browser's clock, whatever the display's rate.
import { effect, signal } from "@preact/signals";
import {
  c,
  PW_CYCLES_PER_FIELD,
  PW_FLAW_DEMONSTRATION,
  PW_LIGHT_DRIVE_0,
  PW_STOP_BREAKPOINT,
  PW_STOP_TIME,
} from "../core/core.ts";
import { keepNotes } from "../debug/symbols.ts";
import { lapTime } from "../format.ts";
import { keyboardField, takeOverKeys } from "../input/keyboard.ts";
import { readControls, rumble } from "../input/pads.ts";
import { playSound, prepareSound } from "../sound/sound.ts";
import { keepLap, summaryOf } from "../store/laps.ts";
import { say } from "./notices.ts";
import { autosave } from "./saves.ts";
import { isRunning, keepCmos, machine, moved, rewritten, session, view } from "./session.ts";
import { isWorking, stopReason } from "./work.ts";

const FIELD_MS = 20;
/** Time lost beyond this is given up, and no frame spends longer than this in catching up. */
const [MOST_OWED_MS, MOST_WORK_MS] = [120, 30];
const [PANELS_MS, WORKING_PANELS_MS, KEEPING_MS, AUTOSAVE_MS] = [200, 500, 1000, 15_000];
const LONGEST_START_CYCLES = 300 * PW_CYCLES_PER_FIELD;
export const [FAST_FORWARD, REWIND] = [8, -3];

/** 1, or one of those two while its control is held. */
export const speed = signal(1);
/** A dialog or another view has the player's attention. */
export const isHeld = signal(false);
/** It goes up whenever there is a new picture. */
export const frame = signal(0);
export const onField = new Set<() => void>();

let owedMs = 0;
let padRewinds = false;

export function collectLaps(): void {
  for (let lap = c.pw_take_lap(machine()); lap; lap = c.pw_take_lap(machine())) {
    const { flaws, seconds, controller } = summaryOf(lap);
    if (flaws & PW_FLAW_DEMONSTRATION || controller === "recording") {
      c.pw_lap_free(lap);
    } else {
      keepLap(lap);
      say(`Lap kept: ${lapTime(seconds)}${flaws ? `, not valid, as ${c.pw_flaw_text(flaws)}` : ""}`);
    }
  }
}

function followReplay(): void {
  const now = session.value;
  if (now.replayEnd === undefined || c.pw_cycles(now.machine) < now.replayEnd) return;
  const { result, end } = c.pw_replay_next(now.machine);
  now.replayEnd = result ? end : undefined;
  if (!result)
    say(c.pw_replay_diverged(now.machine) ? "The replay did not end as the recording did" : "The recording has ended");
}

function runField(): void {
  const stop = c.pw_run(machine(), PW_CYCLES_PER_FIELD);
  followReplay();
  for (const call of onField) call();
  if (stop === PW_STOP_TIME) return;
  isRunning.value = false;
  stopReason();
  if (stop === PW_STOP_BREAKPOINT) view.value = "debug";
}

function isLoading(): boolean {
  const now = session.value;
  const isTurning = (c.pw_lights(now.machine) >> PW_LIGHT_DRIVE_0) & 1;
  if (now.hurry && isTurning) now.hurry = "to stop";
  else if (now.hurry === "to stop" || c.pw_cycles(now.machine) > LONGEST_START_CYCLES) now.hurry = undefined;
  return !!now.hurry || c.pw_tape_is_moving(now.machine);
}

/** Returns whether the machine moved. */
function advance(elapsedMs: number): boolean {
  const { controls, wantsRewind } = readControls();
  if (wantsRewind !== padRewinds) speed.value = wantsRewind ? REWIND : 1;
  padRewinds = wantsRewind;
  const rewinds = speed.value === REWIND;
  if (!(isRunning.value || rewinds) || isHeld.value || isWorking.value || view.value === "laps") return false;

  const isFlatOut = isLoading() && !rewinds;
  const rate = isFlatOut ? 1000 : Math.abs(speed.value);
  owedMs += Math.min(elapsedMs, MOST_OWED_MS) * rate;
  const fields = Math.floor(owedMs / FIELD_MS);
  owedMs %= FIELD_MS;
  if (rewinds) {
    c.pw_seek(machine(), Math.max(0, c.pw_cycles(machine()) - fields * PW_CYCLES_PER_FIELD));
    return fields > 0;
  }
  prepareSound(machine(), rate === 1);
  const end = performance.now() + MOST_WORK_MS * (Math.abs(speed.value) === 1 ? 2 : 0.5);
  for (let field = 0; field < fields && isRunning.value && performance.now() < end; field++) {
    keyboardField();
    c.pw_drive(machine(), controls);
    runField();
    if (isFlatOut && !isLoading()) break;
  }
  playSound(machine());
  if (rate === 1 && fields) rumble(c.pw_get_feedback(machine()));
  return fields > 0;
}

export function takeOver(): void {
  c.pw_take_over(machine());
  session.value.replayEnd = undefined;
  takeOverKeys();
  rewritten();
}

export function keepFiles(): void {
  session.value.keeper.save();
  keepNotes(session.value);
  if (session.value.isTouched) keepCmos(session.value);
  collectLaps();
}

export function startClock(): void {
  let [last, lastPanels, workSince] = [performance.now(), 0, 0];
  const tick = (now: number) => {
    // Frames that show nothing would only take time from the work in hand.
    if (isWorking.value && now - workSince > PANELS_MS) setTimeout(() => requestAnimationFrame(tick), PANELS_MS);
    else requestAnimationFrame(tick);
    if (!isWorking.value) workSince = now;
    const hasMoved = advance(Math.max(0, now - last));
    last = now;
    if (hasMoved) frame.value++;
    if (hasMoved ? now - lastPanels > PANELS_MS : now - Math.max(lastPanels, workSince) > WORKING_PANELS_MS) {
      lastPanels = now;
      moved();
    }
  };
  requestAnimationFrame(tick);

  let wasRewinding = false;
  speed.subscribe((now) => {
    if (wasRewinding && now !== REWIND) takeOver();
    wasRewinding = now === REWIND;
  });
  effect(() => {
    if (!isRunning.value) moved();
  });
  setInterval(keepFiles, KEEPING_MS);
  setInterval(() => autosave(session.value), AUTOSAVE_MS);
  document.addEventListener("visibilitychange", () => {
    if (!document.hidden) return;
    keepFiles();
    autosave(session.value);
  });
}
