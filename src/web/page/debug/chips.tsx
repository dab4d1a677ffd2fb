import { useState } from "preact/hooks";
import { c, type pw_reading, takeStructs } from "../core/core.ts";
import { watchMachine } from "../session/session.ts";
import { Empty, Panel, Select } from "../ui/parts.tsx";
import { useEarlier } from "./processor.tsx";

function deviceNames(): string[] {
  const names: string[] = [];
  for (let name = c.pw_device_name(0); name; name = c.pw_device_name(names.length)) names.push(name);
  return names;
}

export function Chips() {
  const machine = watchMachine();
  const [names] = useState(deviceNames);
  const [device, setDevice] = useState(names[0] ?? "");
  const readings = takeStructs("pw_reading", c.pw_read_device(machine, device));
  const earlier = useEarlier(machine, readings);
  const hasChanged = ({ group, name, text }: pw_reading) =>
    earlier.some((old) => old.group === group && old.name === name && old.text !== text);
  return (
    <Panel
      title="Chips"
      class="chips"
      tools={<Select label="Chip" value={device} options={names.map((name) => [name, name])} onChange={setDevice} />}
    >
      <div class="scrolls">
        {[...new Set(readings.map(({ group }) => group))].map((group) => (
          <section key={group}>
            <h3>{group}</h3>
            <dl>
              {readings
                .filter((reading) => reading.group === group)
                .map((reading) => (
                  <div key={reading.name}>
                    <dt>{reading.name}</dt>
                    <dd class={hasChanged(reading) ? "changed" : ""}>{reading.text}</dd>
                  </div>
                ))}
            </dl>
          </section>
        ))}
        {!readings.length && <Empty>This model has none.</Empty>}
      </div>
    </Panel>
  );
}
