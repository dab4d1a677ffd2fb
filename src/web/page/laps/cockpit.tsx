// What the driver saw at the cursor.
import { Bug } from "lucide-preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { attempt, CoreError, c, type Lap, type Machine } from "../core/core.ts";
import { gearName, lapTime } from "../format.ts";
import { cancelJobsOf, startJob } from "../session/jobs.ts";
import { Button, Empty, Panel } from "../ui/parts.tsx";
import { framing, paint } from "../ui/picture.ts";
import { cursorMetres } from "./choice.ts";
import { debugLap, follow, machineFor } from "./driving.ts";

/** Give each lap one of its own, by `key`. */
export function Cockpit({ lap, letter, class: kind }: { lap: Lap; letter: string; class: string }) {
  const canvas = useRef<HTMLCanvasElement>(null);
  const [driver] = useState<Machine | CoreError>(() => attempt(() => machineFor(lap)));
  const [shown, setShown] = useState<number>();
  const { seconds, telemetry } = c.pw_lap_at_metres(lap, cursorMetres.value);

  useEffect(() => {
    if (driver instanceof CoreError) return;
    cancelJobsOf(driver);
    startJob(`Driving lap ${letter} to the cursor`, follow(driver, lap, seconds), driver).result.then((isThere) => {
      if (!isThere || !canvas.current) return;
      const area = framing(driver);
      paint(canvas.current, c.pw_pixels(driver), area);
      setShown(seconds);
    });
  }, [seconds]);
  useEffect(
    () => () => {
      if (driver instanceof CoreError) return;
      cancelJobsOf(driver);
      c.pw_destroy(driver);
    },
    [],
  );

  const figures = `${lapTime(seconds)} · ${Math.round(telemetry.speed_mph)} mph · gear ${gearName(telemetry.gear)}`;
  return (
    <Panel
      title={`Lap ${letter}`}
      class={`cockpit ${kind}`}
      tools={
        <>
          <span class="hint">{figures}</span>
          <Button
            label="Debug from here"
            icon={Bug}
            class="quiet shrinks"
            disabled={driver instanceof CoreError}
            onClick={() => debugLap(lap, seconds)}
          />
        </>
      }
    >
      {driver instanceof CoreError ? (
        <Empty>{driver.message}</Empty>
      ) : (
        <canvas
          ref={canvas}
          role="img"
          aria-label={`The view from the car: ${figures}`}
          aria-busy={shown !== seconds}
        />
      )}
    </Panel>
  );
}
