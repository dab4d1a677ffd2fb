// The whole library as one zip of the files that the program reads, with a list from which a page takes them back.
import { Zip, ZipPassThrough } from "fflate";
import { stem } from "../format.ts";
import { runTask } from "../session/progress.ts";
import { asideOf, download, entriesOf, entryAt, KINDS, keep, type Label, read } from "./library.ts";

export const CONTENTS = "pitwall-library.json";
const PIECE = 1 << 20;
/** These belong to a game. The other kinds are known by their bytes, and settings stay with their browser. */
const LABELLED = ["state", "image", "disc", "notes", "symbols", "output"];

export const downloadAll = () =>
  runTask("Packing the library", async (task) => {
    const pieces: Uint8Array[] = [];
    const zip = new Zip((_, piece) => pieces.push(piece));
    const entries = entriesOf(...KINDS).reverse();
    const labels = new Map<string, Label>();
    const add = async (path: string, bytes: Uint8Array) => {
      const file = new ZipPassThrough(path);
      zip.add(file);
      for (let at = 0; at <= bytes.length; at += PIECE) {
        file.push(bytes.subarray(at, at + PIECE), at + PIECE > bytes.length);
        await task.reached(labels.size / entries.length);
      }
    };
    for (const { kind, key, name, game, title, thumbnail } of entries) {
      const plain = name.replace(/[/\\]/g, "_");
      let path = `${kind}/${plain}`;
      for (let copy = 2; labels.has(path); copy++)
        path = `${kind}/${stem(plain)}-${copy}${plain.slice(stem(plain).length)}`;
      await add(path, await read(key));
      labels.set(path, { kind, key, name, game, title, thumbnail });
    }
    await add(CONTENTS, new TextEncoder().encode(JSON.stringify(Object.fromEntries(labels), null, 1)));
    zip.end();
    download("pitwall-library.zip", ...pieces);
  });

/** By path, from the zip's list. */
export function labelsIn(contents: Uint8Array): Map<string, Label> {
  const labels = new Map<string, Label>();
  const text = (value: unknown) => (typeof value === "string" ? value : undefined);
  for (const [path, label] of Object.entries<Partial<Label> | null>(JSON.parse(new TextDecoder().decode(contents)))) {
    const [key, name, game, title, thumbnail] = (["key", "name", "game", "title", "thumbnail"] as const).map((field) =>
      text(label?.[field]),
    );
    if (label?.kind && LABELLED.includes(label.kind) && key?.includes("/") && name)
      labels.set(path, { kind: label.kind, key, name, game, title, thumbnail });
  }
  return labels;
}

/** What this browser has in its place stays there. */
export async function takeBack(label: Label, bytes: Uint8Array): Promise<void> {
  const own = entryAt(label.key) && (await read(label.key));
  if (!own) keep(label, bytes);
  else if (own.length !== bytes.length || own.some((byte, at) => byte !== bytes[at]))
    keep(asideOf(label, "from a library's zip"), bytes);
}
