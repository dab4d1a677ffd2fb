// Long work, a slice at a time between the browser's own. A job is a generator that yields how far it has got, from 0
// to 1 if it knows, and tidies up in `finally`.
import { type Signal, signal } from "@preact/signals";
import type { Machine } from "../core/core.ts";

export type Steps<Result = void> = Generator<number | undefined, Result | undefined>;

export interface Job<Result = unknown> {
  label: string;
  progress: Signal<number | undefined>;
  /** Undefined if it was cancelled. */
  result: Promise<Result | undefined>;
  cancel(): void;
  /** Gives it a slice now, so that if it is short nothing can come between its start and its end. */
  hurry(): void;
}

interface Running extends Job {
  owner?: Machine;
  began: number;
  step(): void;
}

/** A step of this many cycles takes a few milliseconds, or some tens an instruction at a time. */
export const STEP_CYCLES = 200_000;
const [SLICE_MS, UNNOTICED_MS] = [12, 300];
const running: Running[] = [];
export const longJobs = signal<Job[]>([]);

let isPumping = false;

/** Lets the browser draw and take input. Unlike a timer's, a message's turn comes at once, in a hidden tab too. */
export function breathe(): Promise<unknown> {
  const { port1, port2 } = new MessageChannel();
  port2.postMessage(0);
  return new Promise((resume) => Object.assign(port1, { onmessage: resume })).then(() => port1.close());
}

function showLongJobs(): void {
  const long = running.filter(({ began }) => performance.now() - began > UNNOTICED_MS);
  if (long.length !== longJobs.peek().length || long.some((job) => !longJobs.peek().includes(job)))
    longJobs.value = long;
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
    showLongJobs();
  }
}

/** It is cancelled before its owner is destroyed. */
export function startJob<Result>(label: string, steps: Steps<Result>, owner?: Machine): Job<Result> {
  let job!: Running;
  const result = new Promise<Result | undefined>((resolve, reject) => {
    const take = (next: () => IteratorResult<number | undefined, Result | undefined>) => {
      if (!running.includes(job)) return;
      try {
        const { done, value } = next();
        if (!done) {
          job.progress.value = value && Math.round(value * 100) / 100;
          return;
        }
        resolve(value);
      } catch (error) {
        reject(error);
      }
      running.splice(running.indexOf(job), 1);
    };
    job = {
      label,
      owner,
      began: performance.now(),
      progress: signal(),
      result: Promise.resolve(),
      step: () => take(() => steps.next()),
      cancel: () => take(() => steps.return(undefined)),
      hurry: () => forSlice(() => running.includes(job), job.step),
    };
  });
  running.push(job);
  if (!isPumping) pump();
  return Object.assign(job, { result });
}

export function cancelJobsOf(machine: Machine): void {
  for (const job of running.filter(({ owner }) => owner === machine)) job.cancel();
}
