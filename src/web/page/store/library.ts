// Everything that lasts, in IndexedDB. What the browser will not store stays in this tab, and the page says so.
import { computed, signal } from "@preact/signals";
import { type IDBPDatabase, openDB } from "idb";
import type { pw_lap_summary } from "../core/core.ts";

export const KINDS = [
  "state",
  "image",
  "disc",
  "lap",
  "notes",
  "symbols",
  "profile",
  "rom",
  "output",
  "settings",
] as const;
export type Kind = (typeof KINDS)[number];

export interface Label {
  kind: Kind;
  key: string;
  /** As a file. */
  name: string;
  /** The pw_game_id that it belongs to. */
  game?: string;
  title?: string;
  thumbnail?: string;
  lap?: pw_lap_summary;
}

export interface Entry extends Label {
  date: number;
  size: number;
  /** Differs for each write, in any tab. */
  stamp: string;
}

type Database = IDBPDatabase<{ entries: { key: string; value: Entry }; bytes: { key: string; value: Uint8Array } }>;

const VERSION = 1;
const LITTLE_ROOM = 4e6;
/** The core asks for the other kinds in the middle of a call, so those are read at the start. */
const READ_LATER: Kind[] = ["state", "image", "lap"];

let database: Database | undefined;
let writes: Promise<unknown> = Promise.resolve();
const atHand = new Map<string, Uint8Array>();
/** The stamp that storage had under each key when this tab last looked. */
const stored = new Map<string, string>();
const entries = signal<ReadonlyMap<string, Entry>>(new Map());
const refusal = signal("");
export const unstored = signal<ReadonlySet<string>>(new Set());
const failed = signal<ReadonlySet<string>>(new Set());
export const storageProblem = computed(
  () => refusal.value || (failed.value.size ? "This browser's storage is full." : ""),
);

export const entryAt = (key: string) => entries.value.get(key);
export const bytesAtHand = (key: string) => atHand.get(key);
export const entriesOf = (...kinds: Kind[]) =>
  [...entries.value.values()].filter(({ kind }) => kinds.includes(kind)).sort((one, other) => other.date - one.date);

const newStamp = () => Math.random().toString(36).slice(2);
const setMember = (set: typeof failed, key: string, isIn: boolean) => {
  set.value = new Set([...set.value, key].filter((member) => isIn || member !== key));
};

function hold(entry: Entry, bytes: Uint8Array): void {
  atHand.set(entry.key, bytes);
  entries.value = new Map(entries.value).set(entry.key, entry);
}

export async function openLibrary(): Promise<void> {
  try {
    database = await openDB("pitwall", VERSION, {
      upgrade(fresh) {
        fresh.createObjectStore("entries", { keyPath: "key" });
        fresh.createObjectStore("bytes");
      },
    });
    const all = await database.getAll("entries");
    for (const { key, stamp } of all) stored.set(key, stamp);
    await Promise.all(
      all.filter(({ kind }) => !READ_LATER.includes(kind)).map(async ({ key }) => atHand.set(key, await read(key))),
    );
    entries.value = new Map(all.map((entry) => [entry.key, entry]));
  } catch (error) {
    database = undefined;
    refusal.value =
      (error as Error).name === "VersionError"
        ? "A newer pitwall has this browser's storage."
        : "This browser refuses to store anything.";
    return;
  }
  navigator.storage?.estimate().then(
    ({ quota = Infinity, usage = 0 }) => {
      if (quota - usage < LITTLE_ROOM) refusal.value = "This browser's storage is nearly full.";
    },
    () => {},
  );
}

export async function read(key: string): Promise<Uint8Array> {
  const bytes = atHand.get(key) ?? (await database?.get("bytes", key));
  if (!bytes) throw new Error("it is no longer in this browser's storage");
  return bytes;
}

/** A place of its own for a version that is about to be replaced. */
export const asideOf = <Kept extends Label>(label: Kept, why: string): Kept => ({
  ...label,
  key: `aside/${newStamp()}`,
  title: `${label.title ?? label.name}, ${why}`,
});

/** What another tab has put there meanwhile is set aside, unless it is only a setting. */
async function store(into: Database, entry: Entry, bytes: Uint8Array): Promise<void> {
  const transaction = into.transaction(["entries", "bytes"], "readwrite");
  const put = (what: Entry, contents: Uint8Array) =>
    Promise.all([
      transaction.objectStore("entries").put(what),
      transaction.objectStore("bytes").put(contents, what.key),
    ]);
  const replace = async () => {
    const theirs = await transaction.objectStore("entries").get(entry.key);
    if (theirs && theirs.stamp !== stored.get(entry.key) && ["disc", "notes", "state", "output"].includes(entry.kind)) {
      const aside = asideOf(theirs, "from another tab");
      const contents = (await transaction.objectStore("bytes").get(entry.key)) as Uint8Array;
      await put(aside, contents);
      hold(aside, contents);
    }
    await put(entry, bytes);
  };
  await Promise.all([replace(), transaction.done]);
  stored.set(entry.key, entry.stamp);
}

/** It can be read back at once. Resolves to whether it has reached storage. */
export function keep(label: Label, bytes: Uint8Array): Promise<boolean> {
  const entry = { ...label, date: Date.now(), size: bytes.length, stamp: newStamp() };
  const isLatest = () => entries.peek().get(entry.key) === entry;
  hold(entry, bytes);
  setMember(unstored, entry.key, entry.kind !== "settings");
  const written = writes.then(async () => {
    if (!database || !isLatest()) return !!database;
    const isStored = await store(database, entry, bytes).then(
      () => true,
      () => false,
    );
    setMember(failed, entry.key, !isStored);
    if (isStored && isLatest()) setMember(unstored, entry.key, false);
    if (isStored && isLatest() && READ_LATER.includes(entry.kind)) atHand.delete(entry.key);
    return isStored;
  });
  writes = written;
  return written;
}

/** That may make room for what could not be stored. */
export async function forget(key: string): Promise<void> {
  entries.value = new Map([...entries.value].filter(([other]) => other !== key));
  atHand.delete(key);
  for (const set of [unstored, failed]) setMember(set, key, false);
  await writes;
  await database?.delete("entries", key);
  await database?.delete("bytes", key);
  for (const waiting of failed.value) keep(entryAt(waiting) as Entry, await read(waiting));
}

export function download(name: string, ...pieces: (Uint8Array | string)[]): void {
  const url = URL.createObjectURL(new Blob(pieces as BlobPart[], { type: "application/octet-stream" }));
  Object.assign(document.createElement("a"), { href: url, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(url), 60_000);
}
