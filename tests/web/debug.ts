import assert from "node:assert/strict";
import { inPage, type Tab } from "./rig.ts";

const stoppedAt = (tab: Tab, place: string | RegExp) =>
  tab.page.locator(".status b").getByText(place, { exact: true }).waitFor();
const WIDE = { viewport: { width: 1920, height: 1080 } };

inPage(
  "one click catches a skid, and it can be taken apart both ways",
  async (tab) => {
    const { keyboard } = tab.page;
    await tab.go();
    await tab.click("Catch a skid");
    await tab.see("The front tyres are sliding");
    assert.equal(await tab.value("pc==ApplyTyreForces && ?tyreSqueal>=&80"), 1);
    await tab.panel("Call stack").getByText("ApplyTyresAndSkids+").waitFor();
    await tab.panel("Code").getByText("ApplyTyreForces:").waitFor();
    await tab
      .panel("Flame graph")
      .getByRole("button", { name: /^DriveCar: / })
      .waitFor();
    await tab.panel("Raster").getByText("IRQ vertical sync").waitFor();
    await tab.page.getByRole("img", { name: /^[1-9]\d* breakpoint hits/ }).waitFor({ state: "attached" });

    const [hash, cycles] = [await tab.command("hash"), await tab.value("cycles")];
    await keyboard.press("s");
    await stoppedAt(tab, /^ApplyTyreForces\+\d$/);
    await keyboard.press("Shift+S");
    await stoppedAt(tab, "ApplyTyreForces");
    assert.equal(await tab.command("hash"), hash);
    await tab.click("Step out backwards");
    await stoppedAt(tab, /^ApplyTyresAndSkids\+/);
    await tab.click("Continue backwards");
    await tab.see(/Breakpoint \d/);
    assert.ok((await tab.value("cycles")) < cycles);

    await tab.page.getByLabel("Timeline").fill("600");
    assert.equal(Math.round((await tab.value("cycles")) / 40000), 600);

    await tab.page.locator(".tube").click();
    await tab.see("drew that pixel");
    const [, value, address] = /write (&\w+) to (&\w+)/.exec(await tab.page.locator(".status").innerText()) ?? [];
    assert.equal(await tab.command(`stepi\nprint ?${address}==${value}`), "1\n");

    const unnamed = await tab.page.evaluate(() =>
      [...document.querySelectorAll("button:not([tabindex='-1']), input, select, [role=img]")]
        .filter((control) => !control.getAttribute("aria-label") && !control.textContent?.trim())
        .map((control) => control.outerHTML),
    );
    assert.deepEqual(unnamed, []);

    // Another machine takes the place of the one whose source is shown.
    await tab.drop("next.txt", '10 PRINT "NEXT"\n');
    await tab.command('wait "NEXT"');
    await keyboard.press("Alt+d");
    await tab.button("Continue").waitFor();
    await tab.panel("Code").getByRole("button", { name: "Disassembly", pressed: true }).waitFor();
  },
  WIDE,
);

inPage(
  "labels, comments, breakpoints and dropped symbols are edited in place, and last",
  async (tab) => {
    const { keyboard } = tab.page;
    await tab.go();
    await tab.command("until pc==MainLoop");
    await keyboard.press("Alt+d");
    await tab.hear("Loaded mine.sym", () => tab.drop("mine.sym", "\ufeffspare = &0900\r\n"));
    await tab.enter("Go to code", "ApplyTyreForces");
    await keyboard.press("l");
    await tab.enter(/^Label at/, "Grip");
    await keyboard.press(";");
    await tab.enter(/^Comment at/, "<b>is it text?</b>");
    await keyboard.press("b");
    await tab.panel("Breakpoints").getByText("Grip").waitFor();

    await tab.enter("Go to memory", "spare");
    await keyboard.type("a5");
    await tab.enter("Register X", "7f");
    await tab.enter("Monitor command", "print ?spare, x");
    await tab.panel("Console").getByText("165 127").waitFor();
    await tab.enter("Add a watch", "?spare+1");
    await tab.panel("Watches").getByText("166").waitFor();
    await tab.command("");
    await tab.stored("Notes");

    await tab.go();
    await tab.command("run 30s");
    assert.equal(await tab.value("pc==Grip && spare==&900"), 1);
    assert.match(await tab.command("dis Grip"), /<b>is it text\?<\/b>/);
  },
  WIDE,
);
