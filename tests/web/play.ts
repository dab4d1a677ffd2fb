import assert from "node:assert/strict";
import { inPage, makeFile, type Tab } from "./rig.ts";

const TO_THE_GRID = "until pc==MainLoop\nkey press SPACE\nuntil ?gameState==2";
const fitsAcross = (tab: Tab) =>
  tab.page.evaluate(() =>
    [document.documentElement, ...document.querySelectorAll("main")].every((box) => box.scrollWidth <= box.clientWidth),
  );

inPage("race by a key of one's own, rewind, save, reload and resume", async (tab) => {
  const { keyboard } = tab.page;
  await tab.go();
  await tab.command("until pc==MainLoop");
  await keyboard.down("Space");
  await tab.until("?gameState && !?demoMode");
  await keyboard.up("Space");
  // However late the rewind is let go, it ends in the race.
  await tab.command("until ?gameState==2\nrun 30s");
  await tab.click("Settings");
  await tab.page.getByLabel("BBC key").selectOption({ label: "S" });
  await tab.click("Give it a key of yours");
  await keyboard.press("w");
  await tab.click("Close");
  await tab.see("Your key for S");
  await keyboard.down("w");
  await tab.until("?speed>=25");
  await keyboard.down("PageDown");
  await tab.until("?speed<10");
  await keyboard.up("PageDown");
  await tab.until("?speed>=20");
  await keyboard.up("w");
  await keyboard.press("Alt+p");
  await tab.command("poke &9FF 123");
  await tab.hear("Saved", () => keyboard.press("Alt+s"));
  const cycles = await tab.value("cycles");

  await tab.go();
  await tab.click("Resume");
  await tab.until(`?&9FF==123 && cycles>${cycles} && ?gameState==2 && !?demoMode`);
});

inPage("sound reaches an AudioWorklet", async (tab) => {
  await tab.page.addInitScript(() => {
    const connect = AudioWorkletNode.prototype.connect as (to: AudioNode) => AudioNode;
    Object.assign(AudioWorkletNode.prototype, {
      connect(this: AudioNode, to: AudioNode) {
        Object.assign(window, {
          ear: connect.call(this, new AnalyserNode(this.context, { fftSize: 4096, smoothingTimeConstant: 0 })),
        });
        return connect.call(this, to);
      },
    });
  });
  await tab.go();
  await tab.open(makeFile("tone.bas", '10 SOUND 1,-15,89,-1:PRINT "ON"\n'));
  await tab.see(/^tone$/);
  await tab.command('wait "ON"');
  // The User Guide gives pitch 89 as the A above middle C, which the chip makes a little sharp.
  await tab.page.waitForFunction(() => {
    const { ear } = window as { ear?: AnalyserNode };
    const levels = new Float32Array(2048);
    ear?.getFloatFrequencyData(levels);
    const loudest = Math.max(...levels);
    return loudest > -50 && Math.abs((levels.indexOf(loudest) * 48000) / 4096 - 440) < 15;
  });
});

inPage("typing is by symbol in BASIC, by place if asked, and by paste", async (tab) => {
  await tab.go();
  // Keys do not repeat, however long a slow host holds them.
  await tab.open(makeFile("empty.bas", '10 *FX11,0\n20 PRINT "READY"\n'));
  await tab.see(/^empty$/);
  await tab.command('wait "READY"');
  const start = await tab.value("fields");
  await tab.until(`fields>${start + 100}`);
  await tab.page.keyboard.type("?&70=6*7\n");
  await tab.until("?&70==42");
  await tab.page.keyboard.press("Alt+k");
  // The key right of the semicolon is the BBC's colon.
  await tab.page.keyboard.type("'\n");
  await tab.page.evaluate(() => {
    const clipboardData = new DataTransfer();
    clipboardData.setData("text", "?&71=9\r\n");
    Object.assign(window, {
      paste: () => document.activeElement?.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true })),
    });
  });
  await tab.untilPrinted("text", />:\n>/);
  await tab.page.evaluate("paste()");
  await tab.until("?&71==9");
});

inPage("a pad drives through the profile, and rumbles", async (tab) => {
  await tab.page.addInitScript(`
    window.pad = { id: "Pad", index: 0, mapping: "standard", axes: [0, 0, 0, 0], buttons: Array.from({ length: 17 }, () => ({ value: 0 })),
                   vibrationActuator: { playEffect: async (kind, effect) => { if (effect.weakMagnitude) window.wasFelt = true; } } };
    navigator.getGamepads = () => { window.wasRead = true; return [pad, null]; };`);
  await tab.go();
  await tab.command(TO_THE_GRID);
  await tab.page.waitForFunction(() => "wasRead" in window);
  await tab.page.evaluate("pad.buttons[7].value = 1; pad.axes[0] = -0.6");
  await tab.until("?joystickMode && ?speed>5 && s16(word(steering))<0");
  await tab.page.waitForFunction(() => "wasFelt" in window);
});

inPage(
  "a phone races by touch, and every screen fits across it",
  async (tab) => {
    await tab.go();
    await tab.command(TO_THE_GRID);
    await tab.button("Throttle").hover();
    await tab.page.mouse.down();
    await tab.until("?speed>5");
    await tab.page.mouse.up();
    await tab.click("Pause");
    for (const screen of ["Play", "Debug", "Laps"]) {
      await tab.click(screen);
      await tab.page.getByRole("main", { name: screen }).waitFor();
      assert.ok(await fitsAcross(tab), screen);
    }
  },
  { viewport: { width: 390, height: 844 }, hasTouch: true, isMobile: true },
);
