// From the core's pictures to a canvas.
import {
  c,
  type Machine,
  type Pointer,
  PW_PICTURE_HEIGHT,
  PW_PICTURE_WIDTH,
  type pw_area,
  viewBytes,
} from "../core/core.ts";
import { stem } from "../format.ts";
import { session } from "../session/session.ts";
import { download, read } from "../store/library.ts";

export const WHOLE: pw_area = { left: 0, top: 0, width: PW_PICTURE_WIDTH, height: PW_PICTURE_HEIGHT };
const [LEAST_WIDTH, LEAST_HEIGHT, MARGIN, GRID] = [384, 288, 4, 4];

export function paint(
  canvas: HTMLCanvasElement | null,
  pixels: Pointer<"uint8_t">,
  { left, top, width, height } = WHOLE,
): void {
  if (!canvas) return;
  if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
  const { buffer, byteOffset, length } = viewBytes(c.web_colour(pixels), WHOLE.width * WHOLE.height * 4);
  const image = new ImageData(new Uint8ClampedArray(buffer, byteOffset, length), WHOLE.width);
  canvas.getContext("2d", { alpha: false })?.putImageData(image, -left, -top);
}

/** The picture without its border. */
export function framing(machine: Machine): pw_area {
  const drawn = c.pw_picture_area(machine);
  if (!drawn.width) return WHOLE;
  // To whole steps of the grid, since the two fields of an interlaced picture differ by a line.
  const widen = (start: number, length: number, least: number, most: number) => {
    const more = Math.max(MARGIN, (least - length) / 2);
    const from = Math.max(Math.floor((start - more) / GRID) * GRID, 0);
    return [from, Math.min(Math.ceil((start + length + more) / GRID) * GRID, most) - from] as const;
  };
  const [left, width] = widen(drawn.left, drawn.width, LEAST_WIDTH, WHOLE.width);
  const [top, height] = widen(drawn.top, drawn.height, LEAST_HEIGHT, WHOLE.height);
  return { left, top, width, height };
}

/** A framing that holds still while a game changes mode, blanks the screen or shakes it. */
export function steadyFraming(): (machine: Machine) => pw_area {
  const [FIELDS_BEFORE_GROWING, FIELDS_BEFORE_SHRINKING] = [4, 40];
  const isAlike = (one: pw_area, other: pw_area) =>
    (["left", "top", "width", "height"] as const).every((side) => Math.abs(one[side] - other[side]) <= GRID);
  let shown: pw_area | undefined;
  let agreedAt = 0;
  return (machine) => {
    const [wanted, now] = [framing(machine), c.pw_fields(machine)];
    const grows = !!shown && (wanted.width > shown.width || wanted.height > shown.height) && wanted !== WHOLE;
    const isSettled = Math.abs(now - agreedAt) > (grows ? FIELDS_BEFORE_GROWING : FIELDS_BEFORE_SHRINKING);
    if (!shown || (isSettled && wanted !== WHOLE && !isAlike(wanted, shown))) shown = wanted;
    if (isAlike(wanted, shown)) agreedAt = now;
    return shown;
  };
}

export function thumbnail(machine: Machine): string {
  const [whole, small] = [document.createElement("canvas"), document.createElement("canvas")];
  paint(whole, c.pw_pixels(machine), framing(machine));
  const context = Object.assign(small, { width: 160, height: (160 * whole.height) / whole.width }).getContext(
    "2d",
  ) as CanvasRenderingContext2D;
  context.imageSmoothingQuality = "high";
  context.drawImage(whole, 0, 0, small.width, small.height);
  return small.toDataURL();
}

export async function downloadScreenshot(): Promise<void> {
  const name = `${stem(session.value.name)}-${c.pw_fields(session.value.machine)}.png`;
  c.pw_screenshot(session.value.machine, name);
  download(name, await read(`output/${name}`));
}
