// What the page has to say: passing notices, and the console's lines.
import { signal } from "@preact/signals";
import { CoreError, PW_ERROR_ROMS } from "../core/core.ts";

export interface Notice {
  text: string;
  isProblem?: boolean;
  action?: { label: string; run: () => void };
}

export interface Line {
  id: number;
  kind: "command" | "result" | "notice" | "error";
  text: string;
}

const [MOST_NOTICES, MOST_LINES, LONGEST_OUTPUT, SHOWN_MS] = [3, 400, 40_000, 4000];
export const notices = signal<Notice[]>([]);
export const consoleLines = signal<Line[]>([]);
let lastLine = 0;

export function dismiss(notice: Notice): void {
  notices.value = notices.value.filter((other) => other !== notice);
}

/** For when the user tries again. The console still has them. */
export function dismissProblems(): void {
  notices.value = notices.value.filter(({ isProblem }) => !isProblem);
}

/** A problem stays until it is dismissed, or until later problems leave it no room. */
export function announce(notice: Notice): void {
  const all = [...notices.peek().filter(({ text }) => text !== notice.text), notice];
  const alike = all.filter(({ isProblem }) => !isProblem === !notice.isProblem);
  notices.value = all.filter((other) => !alike.slice(0, -MOST_NOTICES).includes(other));
  if (!notice.isProblem) setTimeout(() => dismiss(notice), notice.action ? 4 * SHOWN_MS : SHOWN_MS);
}

export const say = (text: string) => announce({ text });

/** Given a file's name, it starts with that, unless the core has named it. */
export function complain(error: unknown, name = ""): void {
  let text = error instanceof Error ? error.message : String(error);
  if (!text.includes(name)) text = `${name}: ${text}`;
  if (error instanceof CoreError && error.code === PW_ERROR_ROMS) text += ". Here, drop the ROM files on the page";
  announce({ text, isProblem: true });
  print("error", text);
}

/** Does something for the user, who hears if it fails. */
export async function tryTo(action: () => unknown): Promise<void> {
  try {
    await action();
  } catch (error) {
    complain(error);
  }
}

export function print(kind: Line["kind"], text: string): void {
  const line = { id: ++lastLine, kind, text: text.slice(-LONGEST_OUTPUT).trimEnd() };
  consoleLines.value = [...consoleLines.peek().slice(1 - MOST_LINES), line];
}
