// Sees that nothing which a machine writes to its discs is lost. A disc is known by the image that it started as.
import {
  attempt,
  CoreError,
  c,
  type Image,
  imageBytes,
  type Machine,
  NULL,
  type pw_disc,
  withImage,
} from "../core/core.ts";
import { say } from "../session/notices.ts";
import { asideOf, bytesAtHand, entryAt, keep, type Label } from "./library.ts";

const keyOf = (original: Image) => `disc/${c.pw_image_id(original)}`;

function keptImage(key: string): Image {
  const [entry, bytes] = [entryAt(key), bytesAtHand(key)];
  const image = entry && bytes ? attempt(() => c.pw_image_new(entry.name, bytes, null, null)) : NULL;
  return image instanceof CoreError ? NULL : image;
}

export function discsOf(machine: Machine): pw_disc[] {
  const discs: pw_disc[] = [];
  for (let next = c.pw_get_disc(machine, 0); next.result; next = c.pw_get_disc(machine, discs.length))
    discs.push(next.disc);
  return discs;
}

/** Both start from images as they are. What a fresh machine writes replaces what was kept, and a guest's goes beside it. */
export type Memory = "fresh" | "guest";

export class DiscKeeper {
  /** By disc number: the conditions last kept, and the stamp of the kept disc that it grew from. */
  private readonly saved = new Map<number, { present: bigint; withUnsaved: bigint }>();
  private readonly grewFrom = new Map<number, string | undefined>();
  private readonly began = Date.now();

  constructor(
    private readonly machine: Machine,
    private readonly memory?: Memory,
  ) {
    c.web_watch_discs(machine);
  }

  bringBack(number: number, original: Image): Image {
    const kept = this.memory ? NULL : keptImage(keyOf(original));
    if (kept) this.grewFrom.set(number, entryAt(keyOf(original))?.stamp);
    return kept;
  }

  /** Until `isLast` it passes over a busy drive, and keeps the later disc so long as a rewind may be undone. */
  save(isLast = false): void {
    for (const [number, disc] of discsOf(this.machine).entries())
      if (isLast || !disc.is_busy) this.saveDisc(number, disc, isLast);
  }

  private saveDisc(number: number, disc: pw_disc, isLast: boolean): void {
    const isRewound = disc.present !== disc.furthest;
    const undone = isLast && isRewound && disc.furthest !== disc.first ? [disc.furthest] : [];
    for (let next = c.pw_take_undone(this.machine, number); next; next = c.pw_take_undone(this.machine, number))
      undone.push(next);
    // What the game had yet to save stays until there is something newer, even if it has been rewound.
    const [withUnsaved, saved] = [c.pw_disc_with_unsaved(this.machine, number), this.saved.get(number)];
    const isNewer =
      disc.present !== (saved?.present ?? disc.first) || ![disc.present, saved?.withUnsaved].includes(withUnsaved);
    const hasChanged = isNewer && (isLast || !isRewound);
    if (!hasChanged && !undone.length) return;

    const imageOf = (condition: bigint) => c.pw_disc_image(this.machine, condition, NULL);
    withImage(imageOf(disc.original), (original) =>
      withImage(imageOf(withUnsaved), (ours) => {
        const isBeside = this.memory === "guest" && entryAt(keyOf(original))?.stamp !== this.grewFrom.get(number);
        const key = keyOf(original) + (isBeside ? `/${this.began}` : "");
        const labelOf = (image: Image): Label => ({ kind: "disc", key, name: c.pw_image_name(image) ?? "" });
        const setAside = (why: string) => (other: Image) => {
          if (!other || c.pw_image_holds(ours, other, original)) return;
          keep(asideOf(labelOf(other), why), imageBytes(other));
          say(`${disc.name}: the disc ${why} is kept in the library`);
        };
        for (const condition of undone) withImage(imageOf(condition), setAside("from before going back"));
        if (!hasChanged) return;
        if (entryAt(key)?.stamp !== this.grewFrom.get(number))
          withImage(keptImage(key), setAside("from an earlier visit"));
        if (!saved) say(`${disc.name}: what is saved to it is kept in the library`);
        keep(labelOf(ours), imageBytes(ours));
        this.saved.set(number, { present: disc.present, withUnsaved });
        this.grewFrom.set(number, entryAt(key)?.stamp);
      }),
    );
  }
}
