import { Fragment } from "preact";
import { session } from "../session/session.ts";
import { Activity } from "./activity.tsx";
import { Beam } from "./beam.tsx";
import { Breakpoints } from "./breakpoints.tsx";
import { Chips } from "./chips.tsx";
import { Code } from "./code.tsx";
import { Console } from "./console.tsx";
import { Flame } from "./flame.tsx";
import { Memory } from "./memory.tsx";
import { CallStack, Registers } from "./processor.tsx";
import { Raster } from "./raster.tsx";
import { Transport } from "./transport.tsx";
import { Plots, Watches } from "./watches.tsx";

/** The panels keep what they know of a machine, so they go with it. */
export const Debug = () => (
  <Fragment key={session.value}>
    <Transport />
    <div class="bench">
      <div class="rail video">
        <Beam />
        <Raster />
      </div>
      <Code />
      <div class="rail state">
        <Registers />
        <CallStack />
        <Watches />
        <Breakpoints />
      </div>
      <Console />
      <Plots />
      <Memory />
      <Activity />
      <Chips />
      <Flame />
    </div>
  </Fragment>
);
