// Starting a game from its disc or tape, and starting it again.
import { c, consume, type Image, imageBytes, type Machine, NULL, withImage } from "../core/core.ts";
import { discsOf } from "../store/discs.ts";
import { keep } from "../store/library.ts";
import { settings } from "../store/settings.ts";
import { say } from "./notices.ts";
import { type Launch, launch, machine, restoreCmos, rewritten, type Session, session, view } from "./session.ts";
import { inTurn } from "./work.ts";

export interface Given {
  name: string;
  bytes: Uint8Array;
}

type Options = Partial<Launch> & { track?: string };

const restarts = new WeakMap<Session, (options: Options) => void>();

function boot(name: string, insert: (into: Machine) => void, options: Options): void {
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

/** Unless the user has chosen a machine, the one that the disc needs. It takes a machine to recognise a game. */
function modelFor(image: Image): string | null {
  if (settings.value.model !== "b") return null;
  if (c.pw_image_is_double_density(image)) return "master";
  if (settings.value.firmware !== "automatic") return null;
  const recognise = (trial: Machine) => {
    c.pw_insert_image(trial, 0, image);
    return c.pw_get_game(trial).model;
  };
  return consume(c.pw_create("b", "open", null), recognise, c.pw_destroy);
}

export function startImage(file: Given, member: string | null = null, options: Options = {}): void {
  withImage(c.pw_image_new(file.name, file.bytes, null, member), (image) => {
    boot(c.pw_image_name(image) ?? "", (into) => c.pw_insert_image(into, 0, image), {
      model: modelFor(image),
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
