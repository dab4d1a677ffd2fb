// What the page starts with: Slipstream, unless its address or `pitwall workbench` names something else.
import { c } from "../core/core.ts";
import { baseName } from "../format.ts";
import { STEP_CYCLES, type Steps } from "./jobs.ts";
import { type Given, openFiles, readBlob, startSlipstream } from "./opening.ts";
import { offerToResume } from "./saves.ts";
import { isAsHeadless, machine, session } from "./session.ts";
import { work } from "./work.ts";

const templateOf = (id: string) => (document.getElementById(id) as HTMLTemplateElement).content;
export const embeddedText = (id: string) => templateOf(id).textContent ?? "";

export function fromBase64(text: string): Uint8Array<ArrayBuffer> {
  const characters = atob(text);
  const bytes = new Uint8Array(characters.length);
  for (let i = 0; i < bytes.length; i++) bytes[i] = characters.charCodeAt(i);
  return bytes;
}

async function fetchBeside(path: string): Promise<Given> {
  const url = new URL(path, location.href);
  if (location.protocol === "file:")
    throw new Error(`${path}: a page on a disc may not read the files beside it; drop it here`);
  if (url.origin !== location.origin) throw new Error(`${path}: only a file on this page's own site can be named`);
  const response = await fetch(url);
  if (!response.ok) throw new Error(`${path}: the site answered ${response.status} ${response.statusText}`);
  return readBlob(baseName(decodeURIComponent(url.pathname)), await response.blob());
}

/** The window hands over its last minute as a recording, so the present comes with a past to step back through. */
function* toEndOfRecording(): Steps {
  const [start, end = start] = [c.pw_cycles(machine()), session.value.replayEnd];
  for (let now = start; now < end; now = c.pw_cycles(machine())) {
    c.pw_seek(machine(), Math.min(end, now + 5 * STEP_CYCLES));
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
  const files = elements.map(
    ({ value, textContent }): Given => ({ name: value, bytes: fromBase64(textContent ?? "") }),
  );
  files.push(...(await Promise.all(new URLSearchParams(location.search).getAll("disc").map(fetchBeside))));
  if (!files.length && !isAsHeadless) offerToResume();
  await openFiles(files, isMoment);
  if (isMoment) await work("Coming to the present", toEndOfRecording());
}
