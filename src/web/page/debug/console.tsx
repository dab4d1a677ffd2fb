import { useLayoutEffect, useRef } from "preact/hooks";
import { c, consume, readTexts } from "../core/core.ts";
import { consoleLines, print } from "../session/notices.ts";
import { machine, watchMachine } from "../session/session.ts";
import { isWorking, queueCommand, stop } from "../session/work.ts";
import { Panel } from "../ui/parts.tsx";

const MOST_OFFERED = 60;
const past: string[] = [];
let [recalled, sequel] = [0, ""];

async function submit(typed: string): Promise<void> {
  const line = typed.trim() || sequel;
  if (!line) return;
  if (typed.trim() && line !== past.at(-1)) past.push(line);
  [recalled, sequel] = [past.length, ""];
  print("command", line);
  try {
    if ((await queueCommand(line)) !== undefined) sequel = c.pw_sequel(machine(), line) ?? "";
  } catch (error) {
    print("error", (error as Error).message);
  }
}

/** As far as the choices agree; if that is no further, they are listed. */
function complete(line: string): string {
  const { result, start } = c.pw_complete(machine(), line);
  const words = consume(result, readTexts);
  const head = new TextDecoder().decode(new TextEncoder().encode(line).subarray(0, start));
  let common = words[0] ?? "";
  while (!words.every((word) => word.startsWith(common))) common = common.slice(0, -1);
  if (words.length === 1) return `${head}${common} `;
  if ((head + common).length > line.length) return head + common;
  if (words.length)
    print("notice", words.slice(0, MOST_OFFERED).join("  ") + (words.length > MOST_OFFERED ? "  …" : ""));
  return line;
}

function onKeyDown(event: KeyboardEvent): void {
  const input = event.currentTarget as HTMLInputElement;
  const recall = (by: number) => {
    recalled = Math.min(Math.max(recalled + by, 0), past.length);
    return past[recalled] ?? "";
  };
  const edits: Record<string, (() => string) | false> = {
    Enter: () => {
      submit(input.value);
      return "";
    },
    ArrowUp: () => recall(-1),
    ArrowDown: () => recall(1),
    // On an empty line, Tab moves on as it does anywhere.
    Tab: !!input.value && !event.shiftKey && (() => complete(input.value)),
  };
  const edit = edits[event.key];
  if (event.key === "Escape") isWorking.value ? stop() : input.blur();
  if (!edit) return;
  event.preventDefault();
  input.value = edit();
}

export function Console() {
  const log = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => log.current?.scrollTo({ top: log.current.scrollHeight }), [consoleLines.value]);
  return (
    <Panel title="Console" class="console">
      <div class="scrolls" role="log" ref={log}>
        {consoleLines.value.map(({ id, kind, text }) => (
          <pre key={id} class={`is-${kind}`}>
            {text}
          </pre>
        ))}
        {!consoleLines.value.length && (
          <pre class="is-notice">This is pitwall's monitor. `help` lists its commands, and Tab completes.</pre>
        )}
      </div>
      <label class="prompt">
        <span aria-hidden="true">{c.pw_in_block(watchMachine()) ? "…" : "›"}</span>
        <input
          aria-label="Monitor command"
          spellcheck={false}
          autocomplete="off"
          autocapitalize="off"
          enterkeyhint="send"
          onKeyDown={onKeyDown}
        />
      </label>
    </Panel>
  );
}
