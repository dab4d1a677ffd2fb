// It is the program's own machine.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { headless, inPage, makeFile, pitwall, scratch } from "./rig.ts";

const RACE = "run 6s\nkey press SPACE\nkey down S\nrun 8s";

inPage("the page gives the program's hash for the same commands", async (tab) => {
  const commands = `hash\n${RACE}\nhash\nback 100\nregs\nrewind 2s\nhash\ntext`;
  await tab.go("#stopped");
  assert.equal(await tab.command(commands), headless(commands));
  await assert.rejects(tab.command("assert 1==2"), /1 ?== ?2/);
});

inPage("states and pictures pass both ways", async (tab) => {
  const theirs = headless(`${RACE}\nsave theirs.state\nrun 1s\nhash`);
  await tab.go("#stopped");
  await tab.open(scratch("theirs.state"));
  await tab.until("?speed");
  await tab.click("Pause");
  assert.equal(await tab.command("restore theirs.state\nrun 1s\nhash\nsave ours.state\nscreenshot ours.png"), theirs);
  await assert.rejects(tab.command("save theirs.state"), /nothing was written/);
  await tab.stored("Files");
  assert.equal(headless("hash", "--restore", await tab.download("Download ours.state")), theirs);
  assert.equal(readFileSync(await tab.download("Download ours.png")).toString("latin1", 1, 4), "PNG");
});

inPage("a command that never ends can be cancelled, and others take turns with the opening of a file", async (tab) => {
  await tab.go("#stopped");
  const endless = assert.rejects(tab.command("run 100000s"), /cancelled/);
  await tab.click("Cancel");
  await endless;
  assert.ok((await tab.value("cycles")) > 0);

  const [before, after] = await tab.page.evaluate(async () => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File(['10 PRINT "SUM ";6*7\n'], "sum.bas"));
    const first = window.pitwall.command("run 4s\nprint 1");
    await new Promise((later) => setTimeout(later));
    document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));
    return Promise.all([first, window.pitwall.command('wait "SUM 42"\ntext')]);
  });
  assert.equal(before, "1\n");
  assert.match(after, /SUM 42/);
});

inPage("pitwall workbench opens the page on its files", async (tab) => {
  const name = `<b title="x">&'.sym`;
  pitwall(
    "workbench",
    "-o",
    "made.html",
    makeFile("hello.bas", '10 PRINT "SUM ";6*7\n'),
    makeFile(name, "answer = &70\n"),
  );
  await tab.go("", scratch("made.html"));
  await tab.command('wait "SUM 42"');
  assert.equal(await tab.value("answer"), 0x70);
  await tab.stored("Notes");
  await tab.see(name);
});

inPage("the window's moment opens stopped in the debugger, with a past", async (tab) => {
  const theirs = headless(`${RACE}\nhash`, "--record", "moment.rec");
  pitwall("workbench", "-o", "moment.html", "moment.rec");
  makeFile("moment.html", readFileSync(scratch("moment.html"), "utf8").replace('"moment.rec"', "$& data-moment"));
  await tab.go("", scratch("moment.html"));
  await tab.panel("Registers").waitFor();
  assert.equal(await tab.command("hash"), theirs);
  assert.equal(await tab.command("rewind 5s\nrun 1s\nprint ?speed>0 && !?demoMode"), "1\n");
});
