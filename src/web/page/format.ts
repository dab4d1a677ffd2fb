import { c, PW_CYCLES_PER_SECOND } from "./core/core.ts";

export const hex = (value: number | bigint, digits = 2) => value.toString(16).toUpperCase().padStart(digits, "0");
export const address = (value: number) => `&${hex(value, 4)}`;
export const lapTime = (seconds: number) => c.pw_time_text(seconds).text;
export const machineTime = (cycles: number) => lapTime(cycles / PW_CYCLES_PER_SECOND);
export const signed = (seconds: number) => `${seconds < -0.005 ? "−" : "+"}${Math.abs(seconds).toFixed(2)}`;
export const count = (value: number) => value.toLocaleString("en-GB");
export const percent = (share: number) => `${share * 100}%`;
export const clamp = (value: number, least: number, most: number) => Math.min(Math.max(value, least), most);
export const date = (ms: number) => new Date(ms).toLocaleString("en-GB", { dateStyle: "medium", timeStyle: "short" });
export const size = (bytes: number) =>
  bytes < 1e6 ? `${Math.ceil(bytes / 1e3)} kB` : `${(bytes / 1e6).toFixed(1)} MB`;
export const baseName = (path: string) => path.replace(/^.*[/\\]/, "");
export const stem = (name: string) => name.replace(/\.[^.]*$/, "");
export const gearName = (gear: number) => (gear < 0 ? "R" : gear === 0 ? "N" : String(gear));
