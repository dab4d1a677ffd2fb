import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { gzipSync, strToU8, zipSync } from "fflate";
import { inAnotherBrowser, inPage, makeFile, PAGE, pitwall, scratch, Tab } from "./rig.ts";

function blankDisc(name: string): string {
  pitwall("disc", "new", name, "--title", name.slice(0, -4));
  return scratch(name);
}

const saveOnDisc = (file: string) => `run 2s\ntype "*SAVE ${file} 2000 2100\\r"\nrun 5s`;

inPage("what is written to a disc comes back with it, and another tab's is not lost", async (tab) => {
  const disc = blankDisc("work.ssd");
  const other = new Tab(await tab.page.context().newPage());
  for (const each of [other, tab]) {
    await each.go();
    await each.open(disc);
    await each.see(/^work$/);
  }
  await other.command(saveOnDisc("THEIRS"));
  await other.stored("Written discs");
  await other.page.close();
  await tab.command(saveOnDisc("OURS"));
  await tab.stored("Written discs");
  await tab.see("work.ssd, from another tab");
  assert.match(pitwall("disc", "ls", await tab.download("Download work.ssd")), /OURS/);

  await tab.go();
  await tab.open(disc);
  await tab.command('run 2s\ntype "*CAT\\r"\nwait "OURS"');
});

inPage("the library's zip takes saves, disc writes and notes to another browser", async (tab) => {
  const disc = blankDisc("moved.ssd");
  const first = await inAnotherBrowser();
  await first.go("#stopped");
  await first.open(disc);
  await first.command(`${saveOnDisc("MOVED")}\nlabel mine &1234`);
  await first.click("Save", "Library");
  const zip = await first.download("Download everything");
  await first.page.context().close();

  await tab.go("#stopped");
  await tab.open(zip);
  await tab.open(disc);
  assert.equal(await tab.command('run 2s\ntype "*CAT\\r"\nwait "MOVED"\nprint mine==&1234'), "1\n");
  await tab.hear("Loaded", () => tab.page.keyboard.press("Alt+l"));
});

inPage("zips and gzip open, and a bad file gets the core's message and loses nothing", async (tab) => {
  const [one, two] = [readFileSync(blankDisc("one.ssd")), readFileSync(blankDisc("two.ssd"))];
  const flipped = zipSync({ "one.ssd": one }, { level: 0 });
  flipped[100] = 0x55;
  await tab.go("#stopped");
  const before = await tab.command("run 1s\nhash");
  const bad: [string, Uint8Array | string, RegExp][] = [
    ["flipped.zip", flipped, /damaged or truncated zip file/],
    ["short.ssd.gz", gzipSync(one).subarray(0, 40), /stops short/],
    ["junk.state", "junk", /junk.state: not a/],
    ["<img src=x>.lap", "junk", /<img src=x>.lap: /],
  ];
  for (const [name, contents, message] of bad) {
    await tab.open(makeFile(name, contents));
    await tab.see(message);
  }
  assert.equal(await tab.command("hash"), before);
  await tab.open(scratch("junk.state"), makeFile("more.zip", zipSync({ "src/a.sym": strToU8("fromZip = 7\n") })));
  assert.equal(await tab.value("fromZip"), 7);

  await tab.open(makeFile("both.zip", zipSync({ "one.ssd": one, "games/two.ssd": two })));
  await tab.click("games/two.ssd");
  await tab.see(/^two$/);
  await tab.open(makeFile("one.ssd.gz", gzipSync(one)));
  await tab.see(/^one$/);
});

inPage("?disc= names files beside the page, and a slow one can be cancelled", async (tab) => {
  const files: Record<string, Buffer> = {
    "/a/": readFileSync(PAGE),
    "/a/beside.ssd": readFileSync(blankDisc("beside.ssd")),
  };
  const server = createServer(({ url = "" }, response) => {
    if (url.endsWith("endless.ssd")) return void response.writeHead(200, { "content-length": 4 }).write("ab");
    const file = files[url.replace(/\?.*/, "")];
    response.writeHead(file ? 200 : 404, { "content-type": "text/html" }).end(file);
  });
  await new Promise<void>((listening) => server.listen(0, "127.0.0.1", listening));
  try {
    const site = `http://127.0.0.1:${(server.address() as AddressInfo).port}/a/`;
    await tab.page.goto(`${site}?disc=absent.ssd&disc=endless.ssd&disc=beside.ssd`);
    await tab.see("absent.ssd: the site answered 404");
    await tab.page.locator("progress[aria-label='Fetching endless.ssd'][value='0.5']").waitFor();
    await tab.click("Cancel");
    await tab.see(/^beside$/);
  } finally {
    server.close().closeAllConnections();
  }
});

const BROKEN_STORAGE = {
  refuses: "IDBFactory.prototype.open = () => { throw new DOMException('', 'SecurityError'); }",
  full: "IDBObjectStore.prototype.put = () => { throw new DOMException('', 'QuotaExceededError'); }",
};
for (const [word, script] of Object.entries(BROKEN_STORAGE))
  inPage(`storage that fails says "${word}", and the save can still be downloaded`, async (tab) => {
    await tab.page.addInitScript(script);
    await tab.go("#stopped");
    await tab.click("Save");
    await tab.page.getByRole("alert").getByText(word).waitFor();
    await tab.click("Library");
    await tab.see("only in this tab");
    assert.match(readFileSync(await tab.download("Download slipstream.state"), "latin1"), /^PITWALL/);
  });
