// For fingers: a wheel and pedals, which are a pad to the game's profile, and the BBC's whole keyboard.
import { useState } from "preact/hooks";
import { c } from "../core/core.ts";
import { percent } from "../format.ts";
import { press, release } from "../input/keyboard.ts";
import { type Control, touched } from "../input/pads.ts";
import { session } from "../session/session.ts";
import { holding, pointedAt } from "../ui/parts.tsx";

function hold(control: Control, travel: number): void {
  touched[control] = travel;
  session.value.isTouched = true;
}

function Steering() {
  const [lock, setLock] = useState(0);
  const steer = (to: number) => {
    hold("steerLeft", Math.max(-to, 0));
    hold("steerRight", Math.max(to, 0));
    setLock(to);
  };
  const follow = (event: PointerEvent) => {
    const element = event.currentTarget as Element;
    if (event.type === "pointerdown") element.setPointerCapture(event.pointerId);
    if (element.hasPointerCapture(event.pointerId)) steer(2 * pointedAt(event).x - 1);
  };
  return (
    <div
      class="steering-strip"
      role="slider"
      tabIndex={-1}
      aria-label="Steering"
      aria-valuemin={-1}
      aria-valuemax={1}
      aria-valuenow={lock}
      onPointerDown={follow}
      onPointerMove={follow}
      onLostPointerCapture={() => steer(0)}
    >
      <span>‹</span>
      <i style={{ left: percent(0.5 + lock * 0.38) }} />
      <span>›</span>
    </div>
  );
}

const PAD_BUTTONS: [Control, string, string?][] = [
  ["confirm", "Start"],
  ["back", "Back"],
  ["starter", "Engine"],
  ["gearDown", "−", "Gear down"],
  ["gearUp", "+", "Gear up"],
  ["brake", "Brake"],
  ["throttle", "Throttle"],
];

export const TouchControls = () => (
  <fieldset class="touch" aria-label="Touch controls">
    <Steering />
    {PAD_BUTTONS.map(([control, text, label]) => (
      <button
        key={control}
        type="button"
        aria-label={label}
        style={{ gridArea: control }}
        {...holding((isDown) => hold(control, Number(isDown)))}
      >
        {text}
      </button>
    ))}
  </fieldset>
);

/** Each cap is a key's name, and then its legend if that differs. */
const ROWS = [
  "F0=f0 F1=f1 F2=f2 F3=f3 F4=f4 F5=f5 F6=f6 F7=f7 F8=f8 F9=f9 BREAK=Brk",
  "ESCAPE=Esc 1 2 3 4 5 6 7 8 9 0 MINUS=- CARET=^",
  "TAB=Tab Q W E R T Y U I O P AT=@ LBRACKET=[",
  "CAPSLOCK=Caps A S D F G H J K L SEMICOLON=; COLON=: RBRACKET=]",
  "SHIFT=Shift Z X C V B N M COMMA=, PERIOD=. SLASH=/ UNDERSCORE=_ BACKSLASH=\\",
  "CTRL=Ctrl LEFT=← RIGHT=→ UP=↑ DOWN=↓ SPACE=Space COPY=Copy DELETE=Del RETURN=Return",
].map((row) => row.split(" ").map((cap) => cap.split("=")));

export function ScreenKeyboard() {
  // One finger cannot hold two keys, so these stay down until they are touched again.
  const [latched, setLatched] = useState<Record<string, boolean>>({ SHIFT: false, CTRL: false });
  const set = (name: string, isDown: boolean) =>
    isDown ? press(name, { key: c.pw_key_by_name(name) }) : release(name);
  const toggle = (name: string) => {
    set(name, !latched[name]);
    setLatched({ ...latched, [name]: !latched[name] });
  };
  return (
    <fieldset class="screen-keyboard" aria-label="The BBC's keyboard">
      {ROWS.map((row, index) => (
        <div key={index}>
          {row.map(([name = "", legend = name]) => (
            <button
              key={name}
              type="button"
              aria-label={name}
              aria-pressed={latched[name]}
              class={/^F\d/.test(name) ? "red" : ""}
              style={{ flexGrow: name === "SPACE" ? 3.5 : Math.max(1, legend.length / 2.8) }}
              {...(name in latched ? { onClick: () => toggle(name) } : holding((isDown) => set(name, isDown)))}
            >
              {legend}
            </button>
          ))}
        </div>
      ))}
    </fieldset>
  );
}
