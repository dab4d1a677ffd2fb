// Each game's symbols, sources and notes, which come back whenever it does.
import { attempt, CoreError, c } from "../core/core.ts";
import { stem } from "../format.ts";
import { offerFile } from "../host/files.ts";
import { complain, say } from "../session/notices.ts";
import { isAsHeadless, moved, onArriving, onLeaving, type Session, session } from "../session/session.ts";
import type { Given } from "../session/starting.ts";
import { bytesAtHand, entriesOf, keep } from "../store/library.ts";

const SOURCE = /\.(s|asm|inc|a|a65|s65|6502|src|mac)$/i;
const SYMBOLS = /\.(sym|symbols|dbg|lbl|labels|lab|lst|listing|txt|log|vs|vice|map)$/i;
const NOTES = /\.notes$/i;
const keptNotes = new WeakMap<Session, { key: string; text: string }>();

const mayBeBeebAsm = (name: string) => SOURCE.test(name) && !/\.(s|s65)$/i.test(name);
export const isSymbols = (name: string) => [SOURCE, SYMBOLS, NOTES].some((kind) => kind.test(name));

function load({ machine }: Session, { name, bytes }: Given): void {
  offerFile(name, bytes);
  (SOURCE.test(name) ? c.pw_add_source : c.pw_load_symbol_bytes)(machine, name, bytes);
  // ld65 names its sources, but BeebAsm's have to be matched with a listing.
  if (mayBeBeebAsm(name)) c.pw_load_source_bytes(machine, name, bytes);
}

/** Once all of a batch are in: says if a source among them matches no listing. */
export function checkSources({ machine }: Session, files: File[]): void {
  if (!files.some(({ name }) => mayBeBeebAsm(name)) || files.some(({ name }) => /\.dbg$/i.test(name))) return;
  const outcome = attempt(() => c.pw_check_sources(machine));
  if (outcome instanceof CoreError) complain(outcome);
}

export function keepNotes(of: Session): void {
  const [kept, text] = [keptNotes.get(of), c.pw_notes_text(of.machine) ?? ""];
  if (!kept || kept.text === text) return;
  kept.text = text;
  keep({ kind: "notes", key: kept.key, name: `${stem(of.name)}.notes`, game: of.game }, new TextEncoder().encode(text));
}

export function addSymbols(to: Session, file: Given): void {
  const { name, bytes } = file;
  if (NOTES.test(name)) {
    const before = new TextEncoder().encode(c.pw_notes_text(to.machine) ?? "");
    c.pw_load_note_bytes(to.machine, name, bytes);
    if (bytesAtHand(keptNotes.get(to)?.key ?? ""))
      keep(
        {
          kind: "notes",
          key: `aside/${Date.now()}`,
          name: `${stem(to.name)}.notes`,
          title: `The notes that ${name} replaced`,
        },
        before,
      );
  } else {
    load(to, file);
    keep({ kind: "symbols", key: `symbols/${to.game}/${name}`, name, game: to.game }, bytes);
  }
  say(`Loaded ${name}`);
  moved();
}

export function recallSymbols(to: Session): void {
  const isApart = isAsHeadless && !session.peek();
  const usual = `notes/${to.game}`;
  const key = isApart && bytesAtHand(usual) ? `${usual}/${Date.now()}` : usual;
  const own = isApart ? [] : entriesOf("symbols").filter(({ game }) => game === to.game);
  const notes = bytesAtHand(key);
  const outcomes = [
    ...own
      .reverse()
      .map((entry) => attempt(() => load(to, { name: entry.name, bytes: bytesAtHand(entry.key) as Uint8Array }))),
    notes && attempt(() => c.pw_load_note_bytes(to.machine, "notes", notes)),
  ];
  for (const outcome of outcomes) if (outcome instanceof CoreError) complain(outcome);
  // Notes that cannot be read are never written over.
  keptNotes.set(to, {
    key: outcomes.at(-1) instanceof CoreError ? `${key}/${Date.now()}` : key,
    text: c.pw_notes_text(to.machine) ?? "",
  });
}

export function followSymbols(): void {
  onArriving.add(recallSymbols);
  onLeaving.add(keepNotes);
}
