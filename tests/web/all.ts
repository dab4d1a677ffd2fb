// tools/web --check runs these, in one Chromium. Each waits for what it expects, and none for a time.
import "./machine.ts";
import "./play.ts";
import "./files.ts";
import "./debug.ts";
import "./laps.ts";
