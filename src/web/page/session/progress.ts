// What the user is shown of work that takes long, and long work that has to wait for the browser on its way.
import { type Signal, signal } from "@preact/signals";

export interface Progress {
  label: string;
  /** From 0 to 1, if it is known. */
  done: Signal<number | undefined>;
  cancel(): void;
}

export interface Task {
  signal: AbortSignal;
  /** Between two pieces of it: lets the browser in if that is due, and throws once it has been cancelled. */
  reached(done?: number): Promise<void>;
  /** Before a long piece that cannot be cut up: sees that the notice is on the screen first. */
  warn(): Promise<void>;
}

export const SLICE_MS = 12;
const [UNNOTICED_MS, LONGEST_FRAME_MS] = [300, 100];
export const inProgress = signal<Progress[]>([]);

const { port1, port2 } = new MessageChannel();
const breathing: (() => void)[] = [];
port1.onmessage = () => breathing.shift()?.();

/** Lets the browser draw and take input. Unlike a timer's, a message's turn comes at once, in a hidden tab too. */
export function breathe(): Promise<void> {
  port2.postMessage(0);
  return new Promise((resume) => breathing.push(resume));
}

/** It is shown if it has not soon ended. */
export function watchProgress(label: string, cancel: () => void) {
  const progress: Progress = { label, done: signal(), cancel };
  const setShown = (isShown: boolean) => {
    clearTimeout(timer);
    if (isShown !== inProgress.peek().includes(progress))
      inProgress.value = isShown ? [...inProgress.peek(), progress] : inProgress.peek().filter((p) => p !== progress);
  };
  const timer = setTimeout(setShown, UNNOTICED_MS, true);
  return {
    show: () => setShown(true),
    end: () => setShown(false),
    note(done?: number) {
      progress.done.value = done && Math.round(done * 100) / 100;
    },
  };
}

/** Resolves to false if it was cancelled. */
export async function runTask(label: string, body: (task: Task) => Promise<unknown>): Promise<boolean> {
  const aborter = new AbortController();
  const progress = watchProgress(label, () => aborter.abort());
  let restedAt = performance.now();
  const reached = async (done?: number) => {
    progress.note(done);
    if (performance.now() - restedAt > SLICE_MS) {
      await breathe();
      restedAt = performance.now();
    }
    aborter.signal.throwIfAborted();
  };
  const warn = async () => {
    progress.show();
    // A hidden tab has no frames.
    await new Promise((drawn) => [requestAnimationFrame(drawn), setTimeout(drawn, LONGEST_FRAME_MS)]);
    await breathe();
    aborter.signal.throwIfAborted();
  };
  try {
    await body({ signal: aborter.signal, reached, warn });
    return true;
  } catch (error) {
    if (aborter.signal.aborted) return false;
    throw error;
  } finally {
    progress.end();
  }
}
