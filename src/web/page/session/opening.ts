// Any file that the user gives the page: what it is, and what becomes of it.
import { signal } from "@preact/signals";
import {
  attempt,
  CoreError,
  c,
  consume,
  type Image,
  type Imports,
  imageBytes,
  NULL,
  PW_ERROR_LIMIT,
  PW_ROM_MOST_PARTS,
  PW_ROM_PART_SIZE,
  withImage,
} from "../core/core.ts";
import { addSymbols, checkSources, isSymbols } from "../debug/symbols.ts";
import { baseName } from "../format.ts";
import { listZip, readZip } from "../host/encodings.ts";
import { offerFile } from "../host/files.ts";
import { showLap } from "../laps/choice.ts";
import { discsOf } from "../store/discs.ts";
import { keepLap } from "../store/laps.ts";
import { entryAt, keep } from "../store/library.ts";
import { settings } from "../store/settings.ts";
import { breathe } from "./jobs.ts";
import { complain, say } from "./notices.ts";
import { openSaved } from "./saves.ts";
import { type Launch, launch, machine, restoreCmos, rewritten, type Session, session, view } from "./session.ts";
import { inTurn, queueCommand } from "./work.ts";

export interface Given {
  name: string;
  bytes: Uint8Array;
}

interface Member {
  member: string;
  title: string | null;
}

const [SIZE_LIMIT, MOST_IN_ZIP] = [128 << 20, 1000];
/** An archive of several discs, from which the user is to choose. */
export const archive = signal<(Given & { members: Member[] }) | undefined>(undefined);
let members: Member[] = [];

export const takeMember: Imports["page_member"] = (member, title) => members.push({ member, title });

type Options = Partial<Launch> & { track?: string };

const restarts = new WeakMap<Session, (options: Options) => void>();

function boot(name: string, insert: (into: ReturnType<typeof machine>) => void, options: Options): void {
  launch({
    name,
    ...options,
    start({ machine: next }) {
      if (!options.memory) restoreCmos(next);
      insert(next);
      if (options.track) c.pw_choose_track(next, options.track);
      c.pw_boot(next);
    },
  });
}

export function startSlipstream(options: Options = {}): void {
  boot("slipstream.ssd", c.pw_insert_bundled_game, options);
  session.value.hurry = options.isStopped ? undefined : "to start";
  restarts.set(session.value, startSlipstream);
}

function keepImage(image: Image): string {
  const name = c.pw_image_name(image) ?? "";
  keep({ kind: "image", key: `image/${c.pw_image_id(image)}`, name }, imageBytes(image));
  return name;
}

export function startImage(file: Given, member: string | null = null, options: Options = {}): void {
  withImage(c.pw_image_new(file.name, file.bytes, null, member), (image) => {
    const needsMaster = c.pw_image_is_double_density(image) && settings.value.model === "b";
    boot(c.pw_image_name(image) ?? "", (into) => c.pw_insert_image(into, 0, image), {
      model: needsMaster ? "master" : null,
      ...options,
    });
    keepImage(image);
  });
  restarts.set(session.value, (again) => startImage(file, member, again));
  if (view.value === "laps") view.value = "play";
}

/** Starts the present game again. One that came as a state starts from the disc that it has in drive 0. */
export const restart = (options: Options) => inTurn(() => (restarts.get(session.value) ?? startFromDrive)(options));

function startFromDrive(options: Options): void {
  const disc = discsOf(machine()).find(({ drive }) => drive === 0);
  if (!disc) throw new Error("there is no disc in drive 0 to start again");
  const bytes = withImage(c.pw_disc_image(machine(), disc.original, NULL), imageBytes);
  startImage({ name: disc.name ?? "", bytes }, null, options);
}

export function insertImage({ name, bytes }: Given, drive: number): void {
  withImage(c.pw_image_new(name, bytes, null, null), (image) => {
    c.pw_insert_image(machine(), drive, image);
    say(`${keepImage(image)} is in ${c.pw_image_is_tape(image) ? "the deck" : `drive ${drive}`}`);
  });
  rewritten();
}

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

/** A zip with no disc in it, as of ROMs or sources, or the library's own, is so many files. */
async function openArchive(file: Given): Promise<void> {
  members = [];
  c.web_list_members(file.name, file.bytes);
  const entries = /\.zip$/i.test(file.name) ? listZip(file.bytes) : [];
  const isLibrary = entries.some(({ name }) => /^(state|lap|settings)\//.test(name));
  if (!entries.length || (members.length && !isLibrary)) {
    if (members.length > 1) archive.value = { ...file, members };
    else startImage(file);
    return;
  }
  if (entries.length > MOST_IN_ZIP || entries.reduce((sum, entry) => sum + entry.originalSize, 0) > SIZE_LIMIT)
    throw new CoreError(
      PW_ERROR_LIMIT,
      `too much to unpack; the limits are ${MOST_IN_ZIP} files and ${SIZE_LIMIT >> 20} MiB`,
    );
  let taken = 0;
  for (const [place, { name: path }] of entries.entries()) {
    const inner = { name: baseName(path), bytes: readZip(file.bytes, place, SIZE_LIMIT) };
    taken += Number(attempt(() => shelve(inner, isLibrary)) === true);
    await breathe();
  }
  if (taken) say(`${file.name}: took ${taken} of its files`);
  else startImage(file);
}

const isSaved = ({ name, bytes }: Given) =>
  /\.(state|rec)$/i.test(name) || String.fromCharCode(...bytes.subarray(0, 7)) === "PITWALL";

/** Takes a file that starts nothing; with `isLibrary`, no file does. Returns whether it was one. */
function shelve(file: Given, isLibrary = false): boolean {
  const { name, bytes } = file;
  if (c.pw_is_lap(bytes) || /\.lap$/i.test(name)) {
    showLap(keepLap(c.pw_lap_read(bytes)));
  } else if (/\.ini$/i.test(name)) {
    keep({ kind: "profile", key: `profile/${name}`, name }, bytes);
    say(`${name} is kept as a profile, for the next game that you start`);
  } else if (isLibrary && isSaved(file)) {
    c.pw_identify(bytes);
    keep({ kind: "state", key: `state/${Math.random()}`, name }, bytes);
  } else if (isLibrary && c.pw_is_named_as_image(name)) {
    withImage(c.pw_image_new(name, bytes, null, null), keepImage);
  } else if (!isLibrary && isSymbols(name)) {
    addSymbols(session.value, file);
  } else {
    return importRom(file);
  }
  return true;
}

async function openFile(file: Given, isStopped: boolean): Promise<void> {
  const { name, bytes } = file;
  offerFile(name, bytes);
  if (c.pw_is_named_as_image(name)) return openArchive(file);
  if (shelve(file)) return;
  if (isSaved(file)) {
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

/** What starts a machine goes first, so that symbols which come with it go to that machine. */
export async function openFiles(files: Given[], isStopped = false): Promise<void> {
  const turn = (file: Given) =>
    /\.(rom|ini)$/i.test(file.name)
      ? 0
      : c.pw_is_named_as_image(file.name) || isSaved(file)
        ? 1
        : /\.mon$/i.test(file.name)
          ? 3
          : 2;
  for (const file of [...files].sort((one, other) => turn(one) - turn(other))) {
    await openFile(file, isStopped).catch(({ message }: Error) =>
      complain(message.includes(file.name) ? message : `${file.name}: ${message}`),
    );
    if (files.length > 1) await breathe();
  }
  checkSources(session.value, files);
}

export async function readBlob(name: string, blob: Blob): Promise<Given> {
  if (blob.size > SIZE_LIMIT) throw new Error(`${name}: too large; the limit is ${SIZE_LIMIT >> 20} MiB`);
  return { name, bytes: new Uint8Array(await blob.arrayBuffer()) };
}

/** A drop's list is emptied once its event is over, so it is copied at once. */
export function openBlobs([...files]: Iterable<File>): void {
  inTurn(async () => openFiles(await Promise.all(files.map((file) => readBlob(file.name, file))))).catch(complain);
}

/** It is kept, since a browser may drop a chooser whose element has been collected. */
let chooser: HTMLInputElement | undefined;

export function chooseFiles(): void {
  chooser = Object.assign(document.createElement("input"), { type: "file", multiple: true });
  chooser.oninput = ({ target }) => openBlobs((target as HTMLInputElement).files ?? []);
  chooser.click();
}
