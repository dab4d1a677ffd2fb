// The player's own keys for the game in hand.
import { X } from "lucide-preact";
import { useLayoutEffect, useState } from "preact/hooks";
import { c, PW_KEY_COUNT } from "../core/core.ts";
import { ownKeys } from "../input/keyboard.ts";
import { session } from "../session/session.ts";
import { changeSettings, settings } from "../store/settings.ts";
import { Button, Select } from "./parts.tsx";

/** From a KeyboardEvent's code. */
export const keyLabel = (code: string) => code.replace(/^(Key|Digit|Arrow)/, "").replace(/(?<=[a-z])(?=[A-Z\d])/g, " ");

const setOwnKeys = (keys: [string, string][]) =>
  changeSettings({ keys: { ...settings.value.keys, [session.value.game]: Object.fromEntries(keys) } });

export function OwnKeys() {
  const names = Array.from({ length: PW_KEY_COUNT }, (_, key) => c.pw_key_name(key) ?? []).flat();
  const [wanted, setWanted] = useState("SPACE");
  const [isListening, setListening] = useState(false);
  const keys = Object.entries(ownKeys());
  useLayoutEffect(() => {
    const take = (event: KeyboardEvent) => {
      event.preventDefault();
      setListening(false);
      if (event.code && event.code !== "Escape") setOwnKeys([...keys, [event.code, wanted]]);
    };
    if (isListening) addEventListener("keydown", take, true);
    return () => removeEventListener("keydown", take, true);
  });
  return (
    <>
      {keys.map(([code, name]) => (
        <div class="setting" key={code}>
          <span>
            <kbd>{keyLabel(code)}</kbd> is the BBC's <kbd>{name}</kbd>
          </span>
          <Button
            label={`Put ${keyLabel(code)} back`}
            icon={X}
            bare
            onClick={() => setOwnKeys(keys.filter(([other]) => other !== code))}
          />
        </div>
      ))}
      <div class="setting">
        <Select
          label="BBC key"
          value={wanted}
          options={names
            .sort((one, other) => one.length - other.length || one.localeCompare(other))
            .map((name) => [name, name])}
          onChange={setWanted}
        />
        <Button
          label={isListening ? "Press it, or Esc" : "Give it a key of yours"}
          class={isListening ? "primary" : ""}
          onClick={() => setListening(true)}
        />
      </div>
    </>
  );
}
