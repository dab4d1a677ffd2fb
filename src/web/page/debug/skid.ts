// The newcomer's way in: Slipstream, stopped in its tyre model as the front tyres slide.
import { c, PW_SPACE_CPU } from "../core/core.ts";
import { machine, moved, session, view } from "../session/session.ts";
import { startSlipstream } from "../session/starting.ts";
import { inTurn, runCommand, status } from "../session/work.ts";
import { listBreakpoints } from "./breakpoints.tsx";
import { addressOf, memoryPlace } from "./places.ts";
import script from "./skid.mon";
import { setWatches, watchesNow } from "./watches.tsx";

const WATCHES = [
  { expression: "?speed", plotted: true },
  { expression: "s8(?sideForceHi)", plotted: true },
  { expression: "?tyreSqueal", plotted: true },
  { expression: "?tyreGrip", plotted: false },
];

export const catchSkid = () => inTurn(driveIntoSkid);

async function driveIntoSkid(): Promise<void> {
  startSlipstream({ model: "b", firmware: "open", memory: "guest", isStopped: true });
  view.value = "debug";
  c.pw_start_coverage(machine());
  // The user's own breakpoints would stop it on the way.
  const own = listBreakpoints(machine()).filter(({ disabled }) => !disabled);
  const started = session.value;
  for (const { number } of own) c.pw_enable_breakpoint(machine(), number, false);
  try {
    if ((await runCommand(script, true)) === undefined) return;
  } finally {
    if (session.value === started) for (const { number } of own) c.pw_enable_breakpoint(machine(), number, true);
  }
  c.pw_set_breakpoint(machine(), { first: addressOf("ApplyTyreForces"), condition: "?tyreSqueal & &80" });
  if (!watchesNow().length) setWatches(WATCHES);
  memoryPlace.value = { space: PW_SPACE_CPU, address: addressOf("tyreSqueal") };
  status.value = "The front tyres are sliding. Step on with S or N, or back with Shift";
  moved();
}
