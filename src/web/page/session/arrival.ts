// What the page starts with: Slipstream, unless its address or `pitwall workbench` names something else.
import { c, PW_CYCLES_PER_SECOND } from "../core/core.ts";
import { baseName } from "../format.ts";
import type { Steps } from "./jobs.ts";
import { complain } from "./notices.ts";
import { openFiles, SIZE_LIMIT } from "./opening.ts";
import { runTask, type Task } from "./progress.ts";
import { offerToResume } from "./saves.ts";
import { isAsHeadless, machine, session } from "./session.ts";
import { startSlipstream } from "./starting.ts";
import { work } from "./work.ts";

const templateOf = (id: string) => (document.getElementById(id) as HTMLTemplateElement).content;
export const embeddedText = (id: string) => templateOf(id).textContent ?? "";

export function fromBase64(text: string): Uint8Array<ArrayBuffer> {
  const characters = atob(text);
  const bytes = new Uint8Array(characters.length);
  for (let i = 0; i < bytes.length; i++) bytes[i] = characters.charCodeAt(i);
  return bytes;
}

async function fetchBeside(path: string, task: Task): Promise<File> {
  const url = new URL(path, location.href);
  if (location.protocol === "file:") throw new Error("a page on a disc may not read the files beside it; drop it here");
  if (url.origin !== location.origin) throw new Error("only a file on this page's own site can be named");
  const { ok, status, statusText, headers, body } = await fetch(url, { signal: task.signal });
  if (!ok || !body) throw new Error(`the site answered ${status} ${statusText}`);
  const [reader, pieces, whole] = [body.getReader(), [] as BlobPart[], Number(headers.get("content-length"))];
  for (let size = 0, next = await reader.read(); !next.done && size <= SIZE_LIMIT; next = await reader.read()) {
    pieces.push(next.value);
    size += next.value.length;
    await task.reached(whole ? size / whole : undefined);
  }
  await reader.cancel();
  return new File(pieces, baseName(decodeURIComponent(url.pathname)));
}

/** The window hands over its last minute as a recording, so the present comes with a past to step back through. */
function* toEndOfRecording(): Steps {
  const [start, end = start] = [c.pw_cycles(machine()), session.value.replayEnd];
  for (let now = start; now < end; now = c.pw_cycles(machine())) {
    c.pw_seek(machine(), Math.min(end, now + PW_CYCLES_PER_SECOND / 4));
    if (c.pw_cycles(machine()) === now) break;
    yield (now - start) / (end - start);
  }
  session.value.replayEnd = undefined;
}

export const startFirstMachine = () =>
  startSlipstream(isAsHeadless ? { model: "b", firmware: "open", memory: "guest", isStopped: true } : {});

/** store/workbench.c writes each file into the page as <data value="NAME">BASE64</data>. */
export async function openWhatWasNamed(): Promise<void> {
  const elements = [...templateOf("given").querySelectorAll("data")];
  const isMoment = elements.some((element) => element.hasAttribute("data-moment"));
  const files = elements.map(({ value, textContent }) => new File([fromBase64(textContent ?? "")], value));
  for (const path of new URLSearchParams(location.search).getAll("disc"))
    await runTask(`Fetching ${path}`, async (task) => files.push(await fetchBeside(path, task))).catch((error) =>
      complain(error, path),
    );
  if (!files.length && !isAsHeadless) offerToResume();
  await openFiles(files, isMoment);
  if (isMoment) await work("Coming to the present", toEndOfRecording());
}
