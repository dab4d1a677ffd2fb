import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { headless, inPage, pitwall, ROOT, scratch } from "./rig.ts";

const DRIVE_A_LAP = readFileSync(join(ROOT, "docs/examples/slipstream-lap.mon"), "utf8");
const TO_A_RACE = "until pc==MainLoop\nkey press SPACE";
const TO_PRACTICE =
  "until pc==MainLoop\nkey press RETURN\nrun 500ms\nkey press RIGHT\nkey press SPACE\nuntil ?gameState==2\nrun 1s";

inPage("drive a lap against the program's, compare the two, and debug a moment of it", async (tab) => {
  headless(`${TO_A_RACE}\n${DRIVE_A_LAP}\nrun 1s`, "--laps", "theirs");
  const [theirs = ""] = readdirSync(scratch("theirs"), { recursive: true, encoding: "utf8" }).filter((name) =>
    name.endsWith(".lap"),
  );
  await tab.go("#stopped");
  await tab.open(join(scratch("theirs"), theirs));
  await tab.panel("Against distance").waitFor();
  await tab.click("Play");
  await tab.command(`${TO_PRACTICE}\n${DRIVE_A_LAP}\nrun 1s`);
  await tab
    .panel("Timing")
    .getByText(/^[+−]\d+\.\d\d$/)
    .waitFor();
  const record = await tab.value("word(lapRecord)");
  const seconds = (await tab.value("bcd(word(lastLap))")) / 100;

  assert.equal(record, await tab.value("word(lastLap)"));

  await tab.click("Laps", `0:${seconds.toFixed(2)} as lap A`);
  await tab.page.getByLabel("Distance round the track").fill("400");
  for (const letter of "AB") await tab.panel(`Lap ${letter}`).locator("canvas[aria-busy=false]").waitFor();
  await tab.panel("Sectors").getByText("Delta").waitFor();
  pitwall("laps", "verify", await tab.download("Lap A"));

  await tab.panel("Lap A").getByRole("button", { name: "Debug from here" }).click();
  await tab.see("into the lap of Highmoor");
  const metres = await tab.value("(?carSegment*256 + ?carAlong) * 1758 / 65536");
  assert.ok(Math.abs(metres - 400) < 5, `${metres} m`);

  // The game saves a record only once the car is parked, which this one never was.
  await tab.go();
  assert.equal(await tab.command("until pc==MainLoop\nprint word(lapRecord)"), `${record}\n`);
  await tab.click("Laps");
  await tab.panel("Lap B").waitFor();
});
