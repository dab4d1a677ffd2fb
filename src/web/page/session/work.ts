// The one piece of work that the machine has in hand, at full speed: a monitor command or a motion.
import { signal } from "@preact/signals";
import {
  c,
  type Imports,
  type Machine,
  PW_BUSY,
  PW_IN_EDITOR,
  PW_RESULT,
  PW_SCRIPTED,
  type pw_motion,
  readStruct,
} from "../core/core.ts";
import { prepareSound } from "../sound/sound.ts";
import { keepFiles } from "./clock.ts";
import { inSteps, type Job, type Steps, startJob } from "./jobs.ts";
import { print, say } from "./notices.ts";
import { breathe } from "./progress.ts";
import { era, isRunning, machine, moved, session, view } from "./session.ts";

export const isWorking = signal(false);
/** Why the machine last stopped, in the monitor's words, if that is worth saying. */
export const status = signal("");

let current: Job | undefined;
let queue: Promise<unknown> = Promise.resolve();
let turns: Promise<unknown> = Promise.resolve();
let isScripted = false;
let results: string[] | undefined;

export const takeOutput: Imports["page_output"] = (_from, channel, text) => {
  if (channel === PW_RESULT) results?.push(text);
  else if (view.peek() === "play" && !isWorking.peek() && !/^(Break|Watch|Catch)point /.test(text))
    say(text.replace(/\n.*/s, ""));
  print(channel === PW_RESULT ? "result" : "notice", text);
};

export function stopReason(): void {
  status.value = readStruct("pw_halt", c.pw_last_halt(machine())).description.trim();
}

export function stop(): void {
  current?.cancel();
  isRunning.value = false;
}

export function resume(): void {
  status.value = "";
  isRunning.value = true;
}

export const isMoving = () => isRunning.value || isWorking.value;
export const stopOrResume = () => (isMoving() ? stop() : resume());

/** Real time waits for these steps, which have the machine to themselves. */
export function work<Result>(label: string, steps: Steps<Result>): Promise<Result | undefined> {
  current?.cancel();
  const owner = machine();
  const job = startJob(label, steps, owner);
  current = job;
  isWorking.value = true;
  status.value = "";
  prepareSound(owner, false);
  job.hurry();
  return job.result.finally(() => {
    if (current === job) [current, isWorking.value] = [undefined, false];
    moved();
  });
}

function* seeThrough(owner: Machine, begin: () => void): Steps<true> {
  begin();
  try {
    return yield* inSteps((cycles) => c.pw_advance(owner, cycles) !== PW_BUSY);
  } finally {
    c.pw_interrupt(owner);
  }
}

export async function move(label: string, motion: Partial<pw_motion>): Promise<void> {
  const owner = machine();
  isRunning.value = false;
  const steps = seeThrough(owner, () => c.pw_begin_motion(owner, motion));
  if (await work(label, steps)) stopReason();
}

export function seek(cycle: number, why = ""): void {
  stop();
  moved();
  c.pw_seek(machine(), cycle);
  status.value = why;
  moved();
}

/** As typed at the prompt, or else as in a script. Resolves to what it printed, or to undefined if it was cancelled. */
export async function runCommand(text: string, asScript = false): Promise<string | undefined> {
  const owner = machine();
  const start = c.pw_cycles(owner);
  const printed: string[] = [];
  const why = status.value;
  function* steps(): Steps<true> {
    results = printed;
    if (asScript) c.pw_set_manner(owner, PW_SCRIPTED);
    try {
      return yield* seeThrough(owner, () => c.pw_begin_command(owner, text));
    } finally {
      results = undefined;
      if (asScript) c.pw_set_manner(owner, PW_IN_EDITOR);
      if (c.pw_cycles(owner) !== start && !asScript) isRunning.value = false;
      if (c.pw_cycles(owner) === start) status.value = why;
      else session.value.hurry = undefined;
      session.value.game = String(c.pw_game_id(owner));
      era.value++;
    }
  }
  return (await work(text.length > 40 || text.includes("\n") ? "Running commands" : text, steps())) && printed.join("");
}

/** Each command waits for those before it, and for any other work in hand. */
export function queueCommand(text: string, asScript = false): Promise<string | undefined> {
  const output = queue.then(async () => {
    do {
      await current?.result.catch(() => {});
      await breathe();
    } while (current);
    return runCommand(text, asScript);
  });
  queue = output.catch(() => {});
  return output;
}

/** Whatever may put another machine in place takes turns with a script's commands, so that neither loses the other. */
export function inTurn<Result>(action: () => Result | Promise<Result>): Promise<Result> {
  if (isScripted && current) say("That waits for the script's command to end");
  return nextTurn(action);
}

function nextTurn<Result>(action: () => Result | Promise<Result>): Promise<Result> {
  const outcome = turns.then(action);
  turns = outcome.catch(() => {});
  return outcome;
}

/** window.pitwall.command. */
export async function commandFromOutside(text: string): Promise<string> {
  const printed = await nextTurn(() => {
    isScripted = true;
    return queueCommand(String(text), true).finally(() => {
      isScripted = false;
    });
  });
  keepFiles();
  if (printed === undefined) throw new Error("cancelled");
  return printed;
}
