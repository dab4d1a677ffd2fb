// Makes the one file: node build.mjs SOURCE_FOLDER BUILD_FOLDER, once core.wasm is in the second.
import { mkdirSync, readdirSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { type BuildOptions, buildSync } from "esbuild";
import { writeBindings } from "./bindings.ts";

const SIZE_LIMIT = 4_000_000;
const [source = ".", folder = "."] = process.argv.slice(2);
const read = (...path: string[]) => readFileSync(join(...path), "utf8");
const packages = new Set<string>();

function bundle(entry: string, options: BuildOptions = {}): string {
  const { outputFiles, metafile } = buildSync({
    entryPoints: [join(source, entry)],
    bundle: true,
    minify: true,
    write: false,
    metafile: true,
    format: "esm",
    target: ["es2022", "chrome111", "firefox121", "safari16.4"],
    legalComments: "none",
    loader: { ".woff2": "dataurl", ".mon": "text" },
    ...options,
  });
  for (const path of Object.keys(metafile?.inputs ?? {}))
    packages.add(/node_modules\/((@[^/]+\/)?[^/]+)/.exec(path)?.[1] ?? "");
  return outputFiles?.[0]?.text ?? "";
}

/** Ours, and that of each library that went in: whoever hosts the page passes them on with it. */
function licences(): string {
  const theirs = [...packages]
    .filter(Boolean)
    .sort()
    .map((name) => {
      const home = join(source, "node_modules", name);
      return `${name}\n\n${read(home, readdirSync(home).find((file) => /^licen[cs]e/i.test(file)) ?? "LICENSE")}`;
    });
  return [`pitwall\n\n${read(source, "../../LICENSE")}`, ...theirs]
    .join("\n\n\n")
    .replaceAll("&", "&amp;")
    .replaceAll("<", "&lt;");
}

const wasm = readFileSync(join(folder, "core.wasm"));
const compiler = process.env.PITWALL_CLANG ?? "clang";
const clang = [compiler, "--target=wasm32-wasi", "-std=c11", `-I${source}/..`, `-I${source}/../include`];
mkdirSync(join(source, "generated"), { recursive: true });
writeFileSync(
  join(source, "generated/api.ts"),
  writeBindings(clang, new WebAssembly.Module(wasm), "../page/core/marshal.ts"),
);

const parts: Record<string, string> = {
  icon: `data:image/svg+xml;base64,${readFileSync(join(source, "../../tools/packaging/pitwall.svg"), "base64")}`,
  style: bundle("style/page.css"),
  script: bundle("page/main.tsx", { define: { SOUND_WORKLET: JSON.stringify(bundle("page/sound/worklet.ts")) } }),
  core: gzipSync(wasm, { level: 9 }).toString("base64"),
};
parts.licences = licences();
const page = read(source, "page.html").replace(/@(\w+)@/g, (_, name: string) => parts[name] ?? "");
const size = Buffer.byteLength(page);
if (size > SIZE_LIMIT) throw new Error(`the page has ${size} bytes, and may have ${SIZE_LIMIT}`);
writeFileSync(join(folder, "pitwall.html.new"), page);
renameSync(join(folder, "pitwall.html.new"), join(folder, "pitwall.html"));
