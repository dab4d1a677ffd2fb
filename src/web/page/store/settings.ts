import { signal } from "@preact/signals";
import type { Mapping } from "../input/pads.ts";
import { bytesAtHand, keep } from "./library.ts";

const KEY = "settings";
const USUAL = {
  layout: "automatic" as "automatic" | "positional" | "symbolic",
  model: "b",
  firmware: "automatic",
  volume: 80,
  muted: false,
  rumble: 60,
  deadZone: 12,
  sharp: true,
  /** By each device's name. */
  mappings: {} as Record<string, Mapping>,
  /** By game. */
  watches: {} as Record<string, { expression: string; plotted: boolean }[]>,
  /** By game: the name of a BBC key for each KeyboardEvent.code that the player has changed. */
  keys: {} as Record<string, Record<string, string>>,
  cmos: [] as number[],
};
export type Settings = typeof USUAL;
export const settings = signal(USUAL);

export function loadSettings(): void {
  const bytes = bytesAtHand(KEY);
  if (bytes) settings.value = { ...USUAL, ...JSON.parse(new TextDecoder().decode(bytes)) };
}

export function changeSettings(changes: Partial<Settings>): void {
  settings.value = { ...settings.value, ...changes };
  keep({ kind: "settings", key: KEY, name: "settings.json" }, new TextEncoder().encode(JSON.stringify(settings.value)));
}
