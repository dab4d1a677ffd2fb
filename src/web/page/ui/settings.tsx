import type { ComponentChildren } from "preact";
import { c } from "../core/core.ts";
import { chordOf, HOTKEYS, type Hotkey } from "../input/hotkeys.ts";
import { embeddedText } from "../session/arrival.ts";
import { titleOf } from "../session/saves.ts";
import { machine, session } from "../session/session.ts";
import { restart } from "../session/starting.ts";
import { changeSettings, settings, type Settings as Values } from "../store/settings.ts";
import { Controllers } from "./controllers.tsx";
import { OwnKeys } from "./own_keys.tsx";
import { Button, Dialog, KeyList, openDialog, Select } from "./parts.tsx";

const MODELS: Record<string, string> = { b: "Model B", "b-1770": "Model B with 1770", master: "Master 128" };
const OTHER_KEYS = [
  ["Leave the picture", "Shift+Tab"],
  ["f0", "F10"],
  ["Break", "F12"],
  ["Copy", "End"],
  ["Shift Lock", "Alt+Z"],
];

const Row = ({ label, children }: { label: string; children: ComponentChildren }) => (
  <div class="setting">
    <span>{label}</span>
    {children}
  </div>
);

function Choice<Name extends keyof Values>({
  name,
  label,
  options,
}: {
  name: Name;
  label: string;
  options: [Values[Name], string][];
}) {
  return (
    <Row label={label}>
      <Select
        label={label}
        value={settings.value[name]}
        options={options}
        onChange={(value) => changeSettings({ [name]: value })}
      />
    </Row>
  );
}

const Slider = ({
  name,
  label,
  most = 100,
}: {
  name: "volume" | "rumble" | "deadZone";
  label: string;
  most?: number;
}) => (
  <Row label={label}>
    <input
      type="range"
      aria-label={label}
      max={most}
      value={settings.value[name]}
      onChange={({ currentTarget }) => changeSettings({ [name]: currentTarget.valueAsNumber })}
    />
  </Row>
);

export function Settings() {
  const close = () => openDialog(undefined);
  const again = (memory?: "fresh") => () => {
    close();
    return restart({ memory });
  };
  return (
    <Dialog title="Settings" onClose={close}>
      <div class="settings">
        <section>
          <h3>Machine</h3>
          <Choice name="model" label="Model" options={Object.entries(MODELS)} />
          <Choice
            name="firmware"
            label="Firmware"
            options={[
              ["automatic", "Acorn's, if imported"],
              ["open", "pitwall's own"],
            ]}
          />
          <p class="hint">
            These apply from the next start. This one is a {MODELS[c.pw_model(machine()) ?? ""]}, with{" "}
            {c.pw_firmware(machine()) === "open" ? "pitwall's" : "Acorn's"} firmware.
          </p>
          <div class="actions">
            <Button label="Start again" onClick={again()} />
            <Button label="Start with an unwritten disc" class="quiet" onClick={again("fresh")} />
          </div>
          <h3>Picture, sound and keys</h3>
          <Choice
            name="sharp"
            label="Scaling"
            options={[
              [true, "Sharp"],
              [false, "Smooth"],
            ]}
          />
          <Slider name="volume" label="Volume" />
          <Choice
            name="layout"
            label="Keyboard layout"
            options={[
              ["automatic", "Automatic"],
              ["positional", "Positional, for games"],
              ["symbolic", "Symbolic, for typing"],
            ]}
          />
          <h3>Your own keys for {titleOf(session.value)}</h3>
          <OwnKeys />
          <h3>Pads and wheels</h3>
          <Slider name="rumble" label="Rumble" />
          <Slider name="deadZone" label="Dead zone" most={40} />
          <Controllers />
        </section>
        <section>
          <h3>Hotkeys</h3>
          <KeyList rows={[...Object.values<Hotkey>(HOTKEYS).map((key) => [key.label, chordOf(key)]), ...OTHER_KEYS]} />
        </section>
      </div>
      <details>
        <summary>pitwall {c.pw_version()}: licences</summary>
        <pre>{embeddedText("licences")}</pre>
      </details>
    </Dialog>
  );
}
