import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, test } from "node:test";
import { pathToFileURL } from "node:url";
import { type BrowserContextOptions, chromium, type Page } from "playwright-core";

export const ROOT = process.env.PITWALL_ROOT ?? ".";
export const BUILD = process.env.PITWALL_BUILD ?? "build";
export const PAGE = join(BUILD, "web/pitwall.html");
const PATIENCE_MS = Number(process.env.PITWALL_PATIENCE_MS ?? 120_000);

const folder = mkdtempSync(join(tmpdir(), "pitwall-web-"));
const browser = await chromium.launch({
  executablePath:
    process.env.CHROMIUM ?? execFileSync("sh", ["-c", "command -v chromium"], { encoding: "utf8" }).trim(),
  args: ["--disable-gpu", "--disable-quic"],
});
after(async () => {
  await browser.close();
  rmSync(folder, { recursive: true });
});

export const scratch = (name: string) => join(folder, name);

export function makeFile(name: string, contents: string | Uint8Array): string {
  writeFileSync(scratch(name), contents);
  return scratch(name);
}

/** The program, with nothing of the user's. */
export const pitwall = (...words: string[]) =>
  execFileSync(join(BUILD, "pitwall"), words, {
    cwd: folder,
    encoding: "utf8",
    stdio: "pipe",
    env: { PATH: process.env.PATH, XDG_DATA_HOME: folder, XDG_CONFIG_HOME: folder },
  });

export const headless = (commands: string, ...words: string[]) =>
  pitwall("--headless", "--firmware", "open", ...words, "--script", makeFile("commands.mon", commands));

export class Tab {
  constructor(readonly page: Page) {}

  async go(ending = "", path = PAGE): Promise<void> {
    if (this.page.url() !== "about:blank") await this.page.goto("about:blank");
    await this.page.goto(pathToFileURL(path) + ending);
    await this.command("");
  }

  command(text: string): Promise<string> {
    return this.page.evaluate((line) => window.pitwall.command(line), text);
  }

  async value(expression: string): Promise<number> {
    return Number(await this.command(`print ${expression}`));
  }

  /** While the page runs the machine by itself. It is asked at every frame, so a slow host misses nothing. */
  async untilPrinted(command: string, wanted: RegExp): Promise<void> {
    const cameTrue = await this.page.evaluate(
      async ([line, pattern, patience]) => {
        for (const end = Date.now() + patience; Date.now() < end; await new Promise(requestAnimationFrame))
          if (pattern.test(await window.pitwall.command(line))) return true;
        return false;
      },
      [command, wanted, PATIENCE_MS] as const,
    );
    assert.ok(cameTrue, `\`${command}\` never gave ${wanted}`);
  }

  until(expression: string): Promise<void> {
    return this.untilPrinted(`print ${expression}`, /^[^0]/);
  }

  button(name: string | RegExp) {
    return this.page.getByRole("button", { name, exact: true }).first();
  }

  panel(name: string) {
    return this.page.getByRole("region", { name, exact: true });
  }

  async click(...names: (string | RegExp)[]): Promise<void> {
    for (const name of names) await this.button(name).click();
  }

  see(text: string | RegExp): Promise<void> {
    return this.page.getByText(text).first().waitFor();
  }

  /** For a notice that passes: it is listened for before `action`, so a slow host cannot miss it. */
  async hear(notice: string, action: () => Promise<unknown>): Promise<void> {
    const heard = await this.page.evaluateHandle((text) => {
      const found: unknown[] = [];
      const look = () =>
        found.push(...[...document.querySelectorAll(".notice p")].filter((p) => p.textContent === text));
      new MutationObserver(look).observe(document.body, { childList: true, subtree: true });
      return found;
    }, notice);
    await action();
    await this.page.waitForFunction((found) => found.length, heard);
  }

  async enter(label: string | RegExp, text: string): Promise<void> {
    await this.page.getByRole("textbox", { name: label }).fill(text);
    await this.page.keyboard.press("Enter");
  }

  async open(...paths: string[]): Promise<void> {
    const [chooser] = await Promise.all([this.page.waitForEvent("filechooser"), this.click("Open")]);
    await chooser.setFiles(paths);
  }

  async drop(name: string, text: string): Promise<void> {
    await this.page.evaluate(
      ([file = "", contents = ""]) => {
        const dataTransfer = new DataTransfer();
        dataTransfer.items.add(new File([contents], file));
        document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));
      },
      [name, text],
    );
  }

  /** Returns the path of what the button gives. */
  async download(button: string | RegExp): Promise<string> {
    const [file] = await Promise.all([this.page.waitForEvent("download"), this.click(button)]);
    return makeFile(`downloaded-${file.suggestedFilename()}`, readFileSync(await file.path()));
  }

  /** Until the library's shelf has an entry, and all of it has reached storage. The library is left open. */
  async stored(shelf: string): Promise<void> {
    await this.click("Library");
    await this.page.getByRole("dialog").getByRole("button", { name: shelf, exact: true }).click();
    await this.page.locator(".shelf li").first().waitFor();
    await this.page.locator(".shelf:not(:has(em))").waitFor();
  }
}

export async function inAnotherBrowser(options: BrowserContextOptions = {}): Promise<Tab> {
  const context = await browser.newContext({ viewport: { width: 1400, height: 900 }, ...options });
  context.setDefaultTimeout(PATIENCE_MS);
  return new Tab(await context.newPage());
}

/** In a browser that has stored nothing. The page must throw nothing, and ask the network for nothing. */
export function inPage(name: string, body: (tab: Tab) => Promise<void>, options: BrowserContextOptions = {}): void {
  test(name, async () => {
    const { page } = await inAnotherBrowser(options);
    const faults: string[] = [];
    page.on("pageerror", (error) => faults.push(String(error.stack)));
    page.on("dialog", (dialog) => dialog.accept());
    page.on(
      "request",
      (request) => /^(file:|data:|blob:|http:\/\/127\.0\.0\.1:)/.test(request.url()) || faults.push(request.url()),
    );
    try {
      await body(new Tab(page));
    } finally {
      await page.context().close();
      assert.deepEqual(faults, []);
    }
  });
}
