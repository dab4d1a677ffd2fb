// The pads and wheels that are plugged in, and calibrating one by moving each control in turn.
import { useEffect, useState } from "preact/hooks";
import { type Binding, type Control, connectedPads, type Mapping, padNames } from "../input/pads.ts";
import { changeSettings, settings } from "../store/settings.ts";
import { Button } from "./parts.tsx";

const QUESTIONS: [Control, string][] = [
  ["steerLeft", "Steer left as far as full lock should be, and back"],
  ["steerRight", "Steer right as far, and back"],
  ["throttle", "Press the throttle right down, and let go"],
  ["brake", "Press the brake right down, and let go"],
  ["gearUp", "Change up a gear"],
  ["gearDown", "Change down a gear"],
  ["confirm", "Press the button that is to confirm"],
  ["back", "Press the button that is to go back"],
  ["starter", "Press the button that is to start the engine"],
  ["rewind", "Press the button that is to rewind"],
];
const [FAR, NEAR, POLL_MS] = [0.15, 0.08, 20];

/** Calls back with the control that next goes furthest from where it is now, once that has come back. */
function watchForMove(name: string, found: (binding: Binding) => void): () => void {
  const padNow = () => connectedPads().find(({ id }) => id === name);
  const rest = [...(padNow()?.axes ?? [])];
  let furthest = { axis: -1, from: 0, to: 0 };
  let button = -1;
  const timer = setInterval(() => {
    const { axes = [], buttons = [] } = padNow() ?? {};
    for (const [axis, to] of axes.entries()) {
      const from = rest[axis] ?? 0;
      if (Math.abs(to - from) > Math.max(FAR, Math.abs(furthest.to - furthest.from))) furthest = { axis, from, to };
    }
    const pressed = buttons.findIndex(({ value }) => value > 0.5);
    if (furthest.axis >= 0 && Math.abs((axes[furthest.axis] ?? 0) - furthest.from) < NEAR) found(furthest);
    else if (furthest.axis < 0 && button >= 0 && pressed < 0) found({ button });
    button = pressed;
  }, POLL_MS);
  return () => clearInterval(timer);
}

function Calibration({ name, onDone }: { name: string; onDone(): void }) {
  const [{ step, mapping }, setProgress] = useState({ step: 0, mapping: {} as Mapping });
  const [control, question] = QUESTIONS[step] as [Control, string];
  const answer = (binding?: Binding) => {
    const more = binding ? { ...mapping, [control]: binding } : mapping;
    if (step + 1 < QUESTIONS.length) return setProgress({ step: step + 1, mapping: more });
    changeSettings({ mappings: { ...settings.value.mappings, [name]: more } });
    onDone();
  };
  useEffect(() => watchForMove(name, answer), [step]);
  return (
    <div class="setting calibration">
      <b role="status">{question}</b>
      <Button label="Skip" onClick={() => answer()} />
      <Button label="Cancel" class="quiet" onClick={onDone} />
    </div>
  );
}

export function Controllers() {
  const [calibrating, setCalibrating] = useState("");
  if (calibrating) return <Calibration name={calibrating} onDone={() => setCalibrating("")} />;
  if (!padNames.value.length) return <p class="hint">Plug one in and press a button, and it appears here.</p>;
  return (
    <>
      {padNames.value.map((name) => (
        <div class="setting" key={name}>
          <span>{name}</span>
          <Button label="Calibrate" onClick={() => setCalibrating(name)} />
        </div>
      ))}
    </>
  );
}
