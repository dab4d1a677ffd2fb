// The laps in the library, and those of them that the core has open.
import { signal } from "@preact/signals";
import { c, type Lap, type pw_lap_summary, readStruct, takeBytes } from "../core/core.ts";
import { lapTime } from "../format.ts";
import { complain } from "../session/notices.ts";
import { type Entry, entriesOf, entryAt, keep, read } from "./library.ts";

export type LapEntry = Entry & { lap: pw_lap_summary };

const open = signal<ReadonlyMap<string, Lap>>(new Map());
const asked = new Set<string>();

export const keptLaps = () => entriesOf("lap") as LapEntry[];
export const summaryOf = (lap: Lap) => readStruct("pw_lap_summary", c.pw_lap_summary(lap));

/** Takes the lap over, and returns its key. */
export function keepLap(lap: Lap): string {
  if (!summaryOf(lap).date) c.pw_lap_set_date(lap, Math.floor(Date.now() / 1000));
  const summary = summaryOf(lap);
  const key = `lap/${summary.id}`;
  const name = `${summary.track} ${lapTime(summary.seconds)}.lap`.replace(/[\s:/\\]+/g, "-");
  if (!entryAt(key)) keep({ kind: "lap", key, name, lap: summary }, takeBytes(c.pw_lap_write(lap)));
  c.pw_lap_free(lap);
  return key;
}

/** Undefined until it has been read; a component that asks is then drawn again. */
export function lapAt(key: string | undefined): Lap | undefined {
  if (key && !asked.has(key)) {
    asked.add(key);
    read(key)
      .then((bytes) => {
        open.value = new Map(open.value).set(key, c.pw_lap_read(bytes));
      })
      .catch(complain);
  }
  return open.value.get(key ?? "");
}

/** Valid laps first, and then the fastest. */
export const byMerit = ({ lap: one }: LapEntry, { lap: other }: LapEntry) =>
  Number(!!one.flaws) - Number(!!other.flaws) || one.seconds - other.seconds;

export const lapsOn = (track: string, metres: number) =>
  keptLaps()
    .filter(({ lap }) => c.pw_is_same_track(lap, track, metres))
    .sort(byMerit);
