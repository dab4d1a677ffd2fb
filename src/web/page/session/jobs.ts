// The core's long work, a slice at a time between the browser's own. A job is a generator that yields how far it has
// got, from 0 to 1 if it knows, and tidies up in `finally`.
import type { Machine } from "../core/core.ts";
import { breathe, SLICE_MS, watchProgress } from "./progress.ts";

export type Steps<Result = void> = Generator<number | undefined, Result | undefined>;

export interface Job<Result = unknown> {
  /** Undefined if it was cancelled. */
  result: Promise<Result | undefined>;
  cancel(): void;
  /** Gives it a slice now, so that if it is short nothing can come between its start and its end. */
  hurry(): void;
}

interface Running {
  owner?: Machine;
  step(): void;
  cancel(): void;
}

const running: Running[] = [];
let isPumping = false;

/** Calls `step` until it is done, with as many cycles as take a few milliseconds: a trace is a hundred times slower. */
export function* inSteps(step: (cycles: number) => boolean, progress?: () => number): Steps<true> {
  const [LEAST_CYCLES, MOST_CYCLES, STEP_MS] = [2000, 250_000, 4];
  for (let cycles = LEAST_CYCLES; ; ) {
    const start = performance.now();
    if (step(cycles)) return true;
    const change = Math.min(STEP_MS / (performance.now() - start), 4);
    cycles = Math.min(Math.max(cycles * change, LEAST_CYCLES), MOST_CYCLES);
    yield progress?.();
  }
}

function forSlice(isWanted: () => boolean, step: () => void): void {
  const end = performance.now() + SLICE_MS;
  while (isWanted()) {
    step();
    if (performance.now() > end) return;
  }
}

function stepNext(): void {
  running.push(running.shift() as Running);
  running.at(-1)?.step();
}

async function pump(): Promise<void> {
  for (isPumping = true; isPumping; isPumping = running.length > 0) {
    await breathe();
    forSlice(() => running.length > 0, stepNext);
  }
}

/** It is cancelled before its owner is destroyed. */
export function startJob<Result>(label: string, steps: Steps<Result>, owner?: Machine): Job<Result> {
  let job!: Running;
  const progress = watchProgress(label, () => job.cancel());
  const result = new Promise<Result | undefined>((resolve, reject) => {
    const take = (next: () => IteratorResult<number | undefined, Result | undefined>) => {
      if (!running.includes(job)) return;
      try {
        const { done, value } = next();
        if (!done) return progress.note(value);
        resolve(value);
      } catch (error) {
        reject(error);
      }
      running.splice(running.indexOf(job), 1);
      progress.end();
    };
    job = { owner, step: () => take(() => steps.next()), cancel: () => take(() => steps.return(undefined)) };
  });
  running.push(job);
  if (!isPumping) pump();
  return { result, cancel: job.cancel, hurry: () => forSlice(() => running.includes(job), job.step) };
}

export function cancelJobsOf(machine: Machine): void {
  for (const job of running.filter(({ owner }) => owner === machine)) job.cancel();
}
