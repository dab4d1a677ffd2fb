// Which two laps are being compared, and where on the track.
import { computed, signal } from "@preact/signals";
import { view } from "../session/session.ts";
import { keptLaps, lapsOn } from "../store/laps.ts";

export const chosen = signal<{ first?: string; second?: string }>({});
export const cursorMetres = signal(0);

/** Unless the user has said otherwise: the latest lap, against the best other one on its track. */
export const pair = computed(() => {
  const all = keptLaps();
  const first = all.find(({ key }) => key === chosen.value.first) ?? all[0];
  const others = first ? lapsOn(first.lap.track, first.lap.metres).filter(({ key }) => key !== first.key) : [];
  return { first, second: others.find(({ key }) => key === chosen.value.second) ?? others[0] };
});

/** The one that was shown before becomes its rival. */
export function showLap(key: string): void {
  if (key !== chosen.value.first) chosen.value = { first: key, second: chosen.value.first };
  view.value = "laps";
}
