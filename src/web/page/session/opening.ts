// Any file that the user gives the page: what it is, and what becomes of it.
import { signal } from "@preact/signals";
import { attempt, CoreError, c, consume, type Imports, PW_ROM_MOST_PARTS, PW_ROM_PART_SIZE } from "../core/core.ts";
import { addSymbols, checkSources, isSymbols, keepNotes, recallSymbols } from "../debug/symbols.ts";
import { baseName, count } from "../format.ts";
import { offerFile } from "../host/files.ts";
import { listZip, readZip, type Zipped } from "../host/zip.ts";
import { showLap } from "../laps/choice.ts";
import { CONTENTS, labelsIn, takeBack } from "../store/backup.ts";
import { keepLap } from "../store/laps.ts";
import { entryAt, keep } from "../store/library.ts";
import { complain, dismissProblems, say } from "./notices.ts";
import { runTask, type Task } from "./progress.ts";
import { openSaved } from "./saves.ts";
import { moved, session, view } from "./session.ts";
import { type Given, startImage } from "./starting.ts";
import { inTurn, queueCommand } from "./work.ts";

interface Member {
  member: string;
  title: string | null;
}

export const SIZE_LIMIT = 128 << 20;
/** The core takes a file in one call, which from this size may be long enough to notice. */
const [LARGE, MOST_IN_ZIP] = [400_000, 10_000];
/** An archive of several discs, from which the user is to choose. */
export const archive = signal<(Given & { members: Member[] }) | undefined>(undefined);
let members: Member[] = [];

export const takeMember: Imports["page_member"] = (member, title) => members.push({ member, title });

/** Keeps it, if it is one of Acorn's or a part of one. */
function importRom({ name, bytes }: Given): boolean {
  if (bytes.length !== PW_ROM_PART_SIZE && bytes.length !== PW_ROM_PART_SIZE * PW_ROM_MOST_PARTS) return false;
  return consume(
    c.pw_roms_new(),
    (roms) => {
      if (!c.pw_roms_add(roms, name, bytes)) return false;
      for (let index = 0; ; index++) {
        const { rom } = c.pw_roms_get(roms, index);
        if (!rom.parts_found) continue;
        const key = `rom/${rom.file_name}/${rom.parts.map((part) => Number(!!part)).join("")}`;
        if (entryAt(key)) return true;
        keep({ kind: "rom", key, name, title: rom.name ?? name }, bytes);
        say("Acorn's ROMs are kept in the library, for each game that you start from now on");
        return true;
      }
    },
    c.pw_roms_free,
  );
}

/** Takes a file that starts nothing. Returns whether it was one. */
function shelve(file: Given): boolean {
  const { name, bytes } = file;
  if (c.pw_is_lap(bytes) || /\.lap$/i.test(name)) {
    showLap(keepLap(c.pw_lap_read(bytes)));
  } else if (/\.ini$/i.test(name)) {
    keep({ kind: "profile", key: `profile/${name}`, name }, bytes);
    say(`${name} is kept as a profile, for the next game that you start`);
  } else if (isSymbols(name)) {
    addSymbols(session.value, file);
  } else {
    return importRom(file);
  }
  return true;
}

/** A zip of ROMs, sources or laps, or a library's, is so many files. Returns how many were taken. */
async function unpack(zip: Uint8Array, files: Zipped[], task: Task): Promise<number> {
  if (files.length > MOST_IN_ZIP || files.reduce((sum, file) => sum + file.originalSize, 0) > SIZE_LIMIT)
    throw new Error(`too much to unpack; the limits are ${count(MOST_IN_ZIP)} files and ${SIZE_LIMIT >> 20} MiB`);
  const contents = files.find(({ name }) => name === CONTENTS);
  const labels = contents && labelsIn(readZip(zip, contents, SIZE_LIMIT));
  keepNotes(session.value);
  let taken = 0;
  try {
    for (const [index, file] of files.entries()) {
      const [label, bytes] = [labels?.get(file.name), readZip(zip, file, SIZE_LIMIT)];
      if (label) await takeBack(label, bytes);
      if (label || attempt(() => shelve({ name: baseName(file.name), bytes })) === true) taken++;
      await task.reached(index / files.length);
    }
  } finally {
    if (labels) recallSymbols(session.value);
    moved();
  }
  return taken;
}

async function openArchive(file: Given, task: Task): Promise<void> {
  const zipped = /\.zip$/i.test(file.name) ? listZip(file.bytes) : [];
  members = [];
  if (!zipped.some(({ name }) => name === CONTENTS)) c.web_list_members(file.name, file.bytes);
  const taken = members.length ? 0 : await unpack(file.bytes, zipped, task);
  if (taken) say(`${file.name}: took ${taken} of its files`);
  else if (members.length > 1) archive.value = { ...file, members };
  else startImage(file);
}

async function openFile(blob: File, isStopped: boolean, task: Task): Promise<void> {
  if (blob.size > SIZE_LIMIT) throw new Error(`too large; the limit is ${SIZE_LIMIT >> 20} MiB`);
  const file = { name: blob.name, bytes: new Uint8Array(await blob.arrayBuffer()) };
  const { name, bytes } = file;
  await (bytes.length > LARGE ? task.warn() : task.reached());
  offerFile(name, bytes);
  if (c.pw_is_named_as_image(name)) return openArchive(file, task);
  const wasShelved = attempt(() => shelve(file));
  if (wasShelved instanceof CoreError) {
    // A listing may be BASIC's as well as an assembler's.
    if (!/\.(txt|lst|listing)$/i.test(name) || attempt(() => startImage(file))) throw wasShelved;
  }
  if (wasShelved) return;
  if (/\.(state|rec)$/i.test(name) || String.fromCharCode(...bytes.subarray(0, 7)) === "PITWALL") {
    openSaved(name, bytes, isStopped);
    if (isStopped || view.value === "laps") view.value = isStopped ? "debug" : "play";
  } else if (/\.mon$/i.test(name)) {
    view.value = "debug";
    queueCommand(`include ${JSON.stringify(name)}`, true).catch(complain);
  } else if (/\.(rom|bin)$/i.test(name)) {
    say(`${name} is none of Acorn's ROMs. The console can use it: \`rom SLOT FILE\` or \`load FILE ADDRESS\``);
  } else {
    startImage(file);
  }
}

/** What a machine is made with goes first, then what starts one, then the symbols for it, and last its scripts. */
function turnOf({ name }: File): number {
  if (/\.(rom|ini)$/i.test(name)) return 0;
  if (/\.mon$/i.test(name)) return 3;
  return isSymbols(name) || /\.lap$/i.test(name) ? 2 : 1;
}

/** One that is bad is named, and the rest go on. Cancelling one cancels those after it. */
export async function openFiles(files: File[], isStopped = false): Promise<void> {
  for (const file of files.toSorted((one, other) => turnOf(one) - turnOf(other))) {
    try {
      if (!(await runTask(`Opening ${file.name}`, (task) => openFile(file, isStopped, task)))) return;
    } catch (error) {
      complain(error, file.name);
    }
  }
  checkSources(session.value, files);
}

/** A drop's list is emptied once its event is over, so it is copied at once. */
export function openDropped([...files]: Iterable<File>): void {
  dismissProblems();
  inTurn(() => openFiles(files)).catch(complain);
}

/** It is kept, since a browser may drop a chooser whose element has been collected. */
let chooser: HTMLInputElement | undefined;

export function chooseFiles(): void {
  chooser = Object.assign(document.createElement("input"), { type: "file", multiple: true });
  chooser.oninput = ({ target }) => openDropped((target as HTMLInputElement).files ?? []);
  chooser.click();
}
