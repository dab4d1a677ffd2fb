// Driving laps again, each on a machine of its own.
import { c, type Lap, type Machine, PW_CYCLES_PER_SECOND, viewBytes } from "../core/core.ts";
import { lapTime } from "../format.ts";
import { inSteps, type Steps, startJob } from "../session/jobs.ts";
import { say } from "../session/notices.ts";
import { launch, machine, view } from "../session/session.ts";
import { inTurn, status, work } from "../session/work.ts";
import { keepLap, summaryOf } from "../store/laps.ts";
import { showLap } from "./choice.ts";

function replay(into: Machine, lap: Lap): number {
  const { result, size } = c.pw_lap_recording(lap);
  return c.pw_replay(into, viewBytes(result, size).slice()).end;
}

/** Destroy it when it is done with. */
export function machineFor(lap: Lap): Machine {
  const { model, firmware } = summaryOf(lap);
  const made = c.pw_create(model, firmware, null);
  try {
    replay(made, lap);
  } catch (error) {
    c.pw_destroy(made);
    throw error;
  }
  return made;
}

export function follow(driver: Machine, lap: Lap, seconds: number): Steps<true> {
  const [start, goal] = [c.pw_cycles(driver), c.pw_lap_at_seconds(lap, seconds).cycle];
  return inSteps(
    (cycles) => c.pw_follow_lap(driver, lap, seconds, cycles),
    () => (goal > start ? (c.pw_cycles(driver) - start) / (goal - start) : 0),
  );
}

export const debugLap = (lap: Lap, seconds: number) => inTurn(() => driveToMoment(lap, seconds));

async function driveToMoment(lap: Lap, seconds: number): Promise<void> {
  const { model, firmware, track, game } = summaryOf(lap);
  launch({
    name: game,
    model,
    firmware,
    isStopped: true,
    start(next) {
      next.replayEnd = replay(next.machine, lap);
    },
  });
  view.value = "debug";
  if (await work("Driving to that moment", follow(machine(), lap, seconds)))
    status.value = `${lapTime(seconds)} into the lap of ${track}`;
}

export async function verify(lap: Lap): Promise<void> {
  function* steps(): Steps<true> {
    const judge = machineFor(lap);
    try {
      c.pw_begin_verifying(judge, lap);
      let done = 0;
      const drive = (cycles: number) => {
        ({ done } = c.pw_verify(judge, cycles));
        return done >= 1;
      };
      return yield* inSteps(drive, () => done);
    } finally {
      c.pw_destroy(judge);
    }
  }
  if (await startJob("Driving the lap again", steps()).result)
    say(`Verified: its inputs give ${lapTime(summaryOf(lap).seconds)}`);
}

/** So that a newcomer has something to compare. */
export async function driveDemonstration(): Promise<void> {
  const [LAPS, USUAL_CYCLES, MOST_CYCLES] = [2, 130 * PW_CYCLES_PER_SECOND, 600 * PW_CYCLES_PER_SECOND];
  function* steps(): Steps<string[]> {
    const driver = c.pw_create("b", "open", null);
    const keys: string[] = [];
    try {
      c.pw_insert_bundled_game(driver);
      c.pw_boot(driver);
      c.pw_start_timing(driver);
      const drive = (cycles: number) => {
        c.pw_run(driver, cycles);
        const lap = c.pw_take_lap(driver);
        if (lap) keys.push(keepLap(lap));
        return keys.length === LAPS || c.pw_cycles(driver) > MOST_CYCLES;
      };
      yield* inSteps(drive, () => Math.min(c.pw_cycles(driver) / USUAL_CYCLES, 1));
      return keys;
    } finally {
      c.pw_destroy(driver);
    }
  }
  for (const key of (await startJob("Slipstream is driving two laps", steps()).result) ?? []) showLap(key);
}
