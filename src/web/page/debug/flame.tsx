import { Flame as FlameIcon } from "lucide-preact";
import { useState } from "preact/hooks";
import { c, PW_CYCLES_PER_SECOND, PW_RUN_THROUGH, type pw_call_node, takeStructs } from "../core/core.ts";
import { count, percent } from "../format.ts";
import { machine, moved, session, watchMachine } from "../session/session.ts";
import { move } from "../session/work.ts";
import { Button, Empty, Panel } from "../ui/parts.tsx";
import { showCode } from "./places.ts";

const NARROWEST = 0.002;

async function profileSecond(): Promise<void> {
  const own = session.value;
  c.pw_start_profiler(machine());
  await move("Profiling", { kind: PW_RUN_THROUGH, cycles: PW_CYCLES_PER_SECOND });
  if (session.value === own) c.pw_stop_profiler(machine());
  moved();
}

/** Warm, and the same for a routine wherever it is called from. */
const hueOf = (name: string) => 8 + ([...name].reduce((sum, letter) => sum * 31 + letter.charCodeAt(0), 0) % 41);

export function Flame() {
  const nodes = takeStructs("pw_call_node", c.pw_get_call_tree(watchMachine()));
  const [zoom, setZoom] = useState<pw_call_node>();
  const total = nodes.reduce((sum, node) => sum + (node.depth ? 0 : node.total_cycles), 0);
  const root = nodes.find(
    ({ name, depth, start }) => name === zoom?.name && depth === zoom.depth && start === zoom.start,
  );
  const { start, total_cycles: width, depth } = root ?? { start: 0, total_cycles: total, depth: 0 };
  const shown = nodes.filter(
    (node) =>
      node.depth >= depth && node.start >= start && node.start < start + width && node.total_cycles > width * NARROWEST,
  );
  const choose = (node: pw_call_node) => {
    setZoom(node === root ? undefined : node);
    if (node.has_address) showCode(node.address);
  };
  return (
    <Panel
      title="Flame graph"
      class="flame"
      tools={
        <>
          {root ? (
            <Button label="Show all" onClick={() => setZoom(undefined)} />
          ) : (
            <span class="hint">{!!total && `${count(total)} cycles`}</span>
          )}
          <Button label="Profile 1 s" icon={FlameIcon} keys="runs on for a second" onClick={profileSecond} />
        </>
      }
    >
      {!total && <Empty>Profile the next second to see where its cycles go.</Empty>}
      <div class="scrolls" hidden={!total}>
        {shown.map((node) => {
          const words = `${node.name}: ${((100 * node.total_cycles) / total).toFixed(1)}%, ${count(node.total_cycles)} cycles in ${count(node.calls)} calls`;
          const style = {
            left: percent((node.start - start) / width),
            width: percent(node.total_cycles / width),
            "--depth": node.depth - depth,
            "--hue": hueOf(node.name ?? ""),
          };
          return (
            <button
              key={`${node.depth} ${node.start}`}
              type="button"
              title={words}
              aria-label={words}
              style={style}
              tabIndex={node.total_cycles > width / 20 ? 0 : -1}
              onClick={() => choose(node)}
            >
              {node.total_cycles > width / 25 && node.name}
            </button>
          );
        })}
      </div>
    </Panel>
  );
}
