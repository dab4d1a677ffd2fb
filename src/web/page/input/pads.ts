// Pads, wheels and the touch controls, as the one set of controls that a game's profile takes.
import { signal } from "@preact/signals";
import * as core from "../core/core.ts";
import { clamp } from "../format.ts";
import { session } from "../session/session.ts";
import { settings } from "../store/settings.ts";

/** A button, or an axis as it travels between two values. */
export type Binding = { button: number } | { axis: number; from: number; to: number };
const BUTTONS = {
  confirm: core.PW_BUTTON_CONFIRM,
  back: core.PW_BUTTON_BACK,
  starter: core.PW_BUTTON_STARTER,
  option: core.PW_BUTTON_OPTION,
  gearUp: core.PW_BUTTON_GEAR_UP,
  gearDown: core.PW_BUTTON_GEAR_DOWN,
  up: core.PW_BUTTON_UP,
  down: core.PW_BUTTON_DOWN,
  left: core.PW_BUTTON_LEFT,
  right: core.PW_BUTTON_RIGHT,
};
type Stick = "steerLeft" | "steerRight" | "stickUp" | "stickDown" | `second${"Left" | "Right" | "Up" | "Down"}`;
export type Control = keyof typeof BUTTONS | Stick | "throttle" | "brake" | "rewind";
export type Mapping = Partial<Record<Control, Binding>>;
type Travels = Partial<Record<Control, number>>;

const half = (axis: number, to: number) => ({ axis, from: 0, to });
const buttons = (numbers: Partial<Record<Control, number>>): Mapping =>
  Object.fromEntries(Object.entries(numbers).map(([control, button]) => [control, { button }]));
const STEERING = { steerLeft: half(0, -1), steerRight: half(0, 1) };
const COMMON = buttons({ confirm: 0, back: 1, starter: 2, rewind: 3, option: 8 });
const PAD: Mapping = {
  ...STEERING,
  ...COMMON,
  stickUp: half(1, -1),
  stickDown: half(1, 1),
  secondLeft: half(2, -1),
  secondRight: half(2, 1),
  secondUp: half(3, -1),
  secondDown: half(3, 1),
  ...buttons({ gearDown: 4, gearUp: 5, brake: 6, throttle: 7, up: 12, down: 13, left: 14, right: 15 }),
};
const [MOVED, WHEEL_DEAD_ZONE, RUMBLE_MS] = [0.15, 0.01, 80];

/** What is held on the touch screen. */
export const touched: Travels = {};
export const padNames = signal<string[]>([]);
const seen = new Map<string, { usual: Mapping; atRest: Travels; isAwake: boolean }>();
let device: number = core.PW_DEVICE_NONE;
let lastMoved: Gamepad | undefined;

export const connectedPads = () => [...(navigator.getGamepads?.() ?? [])].filter((pad) => pad !== null);

/** A wheel's pedals are the first two axes that rest at an end, or else the halves of its second. */
function usualMapping({ mapping, axes }: Gamepad): Mapping {
  if (mapping === "standard") return PAD;
  const pedals = axes.flatMap((rest, axis) =>
    axis > 0 && Math.abs(Math.abs(rest) - 1) < 0.1 ? { axis, from: rest, to: -rest } : [],
  );
  const [throttle, brake] = pedals.length > 1 ? pedals : [half(1, -1), half(1, 1)];
  return { ...STEERING, ...COMMON, ...buttons({ gearUp: 4, gearDown: 5 }), throttle, brake };
}

function travelsOf(pad: Gamepad, mapping: Mapping): Travels {
  const deadZone = pad.mapping === "standard" ? settings.value.deadZone / 100 : WHEEL_DEAD_ZONE;
  const travel = (binding: Binding) => {
    if ("button" in binding) return pad.buttons[binding.button]?.value ?? 0;
    const share = ((pad.axes[binding.axis] ?? binding.from) - binding.from) / (binding.to - binding.from);
    return clamp((share - deadZone) / (1 - deadZone), 0, 1);
  };
  return Object.fromEntries(Object.entries(mapping).map(([control, binding]) => [control, travel(binding)]));
}

/** A device does nothing until it is moved, and so leaves a replay alone. */
function readPad(pad: Gamepad): Travels {
  const key = `${pad.index} ${pad.id}`;
  const usual = seen.get(key)?.usual ?? usualMapping(pad);
  const travels = travelsOf(pad, { ...usual, ...settings.value.mappings[pad.id] });
  const known = seen.get(key) ?? { usual, atRest: travels, isAwake: false };
  seen.set(key, known);
  if (
    Object.entries(travels).some(([control, now]) => Math.abs(now - (known.atRest[control as Control] ?? 0)) > MOVED)
  ) {
    Object.assign(known, { atRest: travels, isAwake: true });
    device = pad.mapping === "standard" ? core.PW_DEVICE_PAD : core.PW_DEVICE_WHEEL;
    lastMoved = pad;
    session.value.isTouched = true;
  }
  return known.isAwake && document.hasFocus() ? travels : {};
}

export function readControls(): { controls: Partial<core.pw_controls>; wantsRewind: boolean } {
  const pads = connectedPads();
  const names = pads.map(({ id }) => id);
  if (String(names) !== String(padNames.peek())) padNames.value = names;
  if (!pads.length)
    [device, lastMoved] = [Object.keys(touched).length ? core.PW_DEVICE_PAD : core.PW_DEVICE_NONE, undefined];
  const all = [touched, ...pads.map(readPad)];
  const held = (control: Control) => Math.max(...all.map((travels) => travels[control] ?? 0));
  const steering = held("steerRight") - held("steerLeft");
  const controls = {
    device,
    steering,
    throttle: held("throttle"),
    brake: held("brake"),
    sticks: [
      { x: steering, y: held("stickUp") - held("stickDown") },
      { x: held("secondRight") - held("secondLeft"), y: held("secondUp") - held("secondDown") },
    ],
    buttons: Object.entries(BUTTONS).reduce(
      (bits, [control, bit]) => bits | (Number(held(control as Control) > 0.5) << bit),
      0,
    ),
  };
  return { controls, wantsRewind: held("rewind") > 0.5 };
}

/** Each effect is short and renewed, so a pause or a hang ends it. A browser can give a wheel no steady force. */
export function rumble({ rumble: strength, sine_level, unattended }: core.pw_feedback): void {
  const gain = unattended ? 0 : settings.value.rumble / 100;
  const effect = { duration: RUMBLE_MS, strongMagnitude: strength * gain, weakMagnitude: (sine_level * gain) / 4 };
  if (effect.strongMagnitude || effect.weakMagnitude)
    lastMoved?.vibrationActuator?.playEffect("dual-rumble", effect).catch(() => {});
}
