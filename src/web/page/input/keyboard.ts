// From the player's keys to the BBC's, in either layout. playing.md describes both.
import { c, PW_KEYPAD, PW_LAYOUT_ANY, PW_LAYOUT_SYMBOLIC, PW_PC } from "../core/core.ts";
import { machine, session } from "../session/session.ts";
import { settings } from "../store/settings.ts";

interface Press {
  key: number;
  /** What a typed character needs, whatever is held. */
  shifted?: boolean;
}

/** Each BBC key lies where it does on the BBC. Letters, digits and the like have the same name on both keyboards. */
const PLACES: Record<string, string> = {
  F10: "F0",
  F12: "BREAK",
  Backquote: "BACKSLASH",
  IntlBackslash: "UNDERSCORE",
  Equal: "CARET",
  BracketLeft: "AT",
  BracketRight: "LBRACKET",
  Quote: "COLON",
  Backslash: "RBRACKET",
  Backspace: "DELETE",
  End: "COPY",
  Enter: "RETURN",
  NumpadEnter: "RETURN",
  ShiftLeft: "SHIFT",
  ShiftRight: "SHIFT",
  ControlLeft: "CTRL",
  ControlRight: "CTRL",
};
const WITH_ALT: Record<string, string> = { Minus: "UNDERSCORE", KeyB: "BREAK", KeyC: "COPY", KeyZ: "SHIFTLOCK" };
const KEYPAD: Record<string, string> = {
  Add: "PLUS",
  Subtract: "MINUS",
  Multiply: "STAR",
  Divide: "SLASH",
  Decimal: "PERIOD",
  Enter: "RETURN",
};
/** The OS scans every 10 ms and wants to see a key twice. */
const [LEAST_FIELDS, MOST_WAITING, SETTLED_FIELDS] = [2, 1024, 25];

const presses = new Map<string, Press>();
/** Each set of keys that the machine is to see, in turn. */
let waiting: Set<number>[] = [];
let sent = new Set<number>();
const fieldsToStay = new Map<number, number>();
let fieldsInRom = 0;

function queue(): void {
  const down = new Set([...presses.values()].map(({ key }) => key));
  const { shifted } = [...presses.values()].at(-1) ?? {};
  if (shifted !== undefined) down[shifted ? "add" : "delete"](c.pw_key_by_name("SHIFT"));
  waiting = [...waiting.slice(0, MOST_WAITING), down];
}

/** Games run in RAM. BASIC and word processors, which are typed at, run in ROM. */
function isSymbolic(): boolean {
  if (settings.value.layout !== "automatic") return settings.value.layout === "symbolic";
  const { layout } = c.pw_get_game(machine());
  return layout === PW_LAYOUT_ANY ? fieldsInRom >= SETTLED_FIELDS : layout === PW_LAYOUT_SYMBOLIC;
}

export const ownKeys = () => settings.value.keys[session.value.game] ?? {};

function pressFor({ code, key: typed, altKey, ctrlKey, shiftKey }: KeyboardEvent): Press {
  const named = (name = "") => ({ key: c.pw_key_by_name(name) });
  const character =
    typed.length === 1 && typed !== " " && (altKey || !ctrlKey)
      ? c.pw_key_for_character(typed.charCodeAt(0))
      : undefined;
  if (altKey && !ctrlKey) return named(WITH_ALT[code] ?? (code.startsWith("Digit") ? code.replace("Digit", "F") : ""));
  if (Object.hasOwn(ownKeys(), code)) return named(ownKeys()[code]);
  if (code.startsWith("Numpad") && c.pw_has(machine(), PW_KEYPAD))
    return named(`PAD${KEYPAD[code.slice(6)] ?? code.slice(6)}`);
  if (isSymbolic() || code.startsWith("Numpad")) {
    // A letter leaves Shift alone, so that the BBC's own locks decide its case.
    if (/^[a-z]$/i.test(typed)) return named(typed);
    if (character?.result) return character;
  }
  const { key } = named(PLACES[code] ?? code.replace(/^(Key|Digit|Arrow)/, ""));
  return { key: shiftKey || key < 0 ? key : c.pw_key_for_game(machine(), key) };
}

export function press(source: string, what: Press): void {
  presses.delete(source);
  presses.set(source, what);
  session.value.isTouched = true;
  queue();
}

export function release(source: string): void {
  if (presses.delete(source)) queue();
}

/** Returns whether the BBC has such a key. */
export function keyDown(event: KeyboardEvent): boolean {
  const what = pressFor(event);
  if (what.key < 0) return false;
  if (event.code === "Escape" && c.pw_is_typing(machine())) c.pw_cancel_typing(machine());
  else if (!event.repeat) press(event.code, what);
  return true;
}

export function releaseAll(): void {
  presses.clear();
  waiting = [new Set()];
}

/** The machine has let go of every key, so it is given again those that are held. */
export function takeOverKeys(): void {
  [sent, waiting] = [new Set(), []];
  queue();
}

export function keyboardField(): void {
  const ROM_START = 0x8000;
  const step = c.pw_get_register(machine(), PW_PC) >= ROM_START ? 1 : -5;
  fieldsInRom = Math.max(0, Math.min(2 * SETTLED_FIELDS, fieldsInRom + step));
  for (const [key, fields] of fieldsToStay) fieldsToStay.set(key, fields - 1);
  for (let next = waiting[0]; next; next = waiting[0]) {
    const down = next;
    const changes = [...down, ...sent].filter((key) => down.has(key) !== sent.has(key));
    if (changes.some((key) => (fieldsToStay.get(key) ?? 0) > 0)) return;
    for (const key of changes) {
      c.pw_set_key(machine(), key, down.has(key));
      fieldsToStay.set(key, LEAST_FIELDS);
    }
    if (changes.length) session.value.furthest = 0;
    sent = waiting.shift() as Set<number>;
  }
}

export function paste(text: string): void {
  releaseAll();
  c.pw_type(machine(), text.replace(/\r\n?/g, "\n").replaceAll("\t", " "));
  session.value.isTouched = true;
}
