// A long list of which only the rows in view exist, with one of them chosen.
import type { ComponentChildren } from "preact";
import { useId, useLayoutEffect, useRef, useState } from "preact/hooks";
import { clamp } from "../format.ts";
import { useSize } from "../ui/parts.tsx";

/** As --row in the style sheet. */
const ROW_HEIGHT = 20;

interface RowsProps {
  label: string;
  count: number;
  chosen: number;
  /** When this changes, the chosen row is brought to the middle unless it is well in view. */
  visit: unknown;
  row(index: number): ComponentChildren;
  onChoose(index: number): void;
  /** Returns whether it took the key. */
  onKey(event: KeyboardEvent): boolean;
}

export function Rows({ label, count, chosen, visit, row, onChoose, onKey }: RowsProps) {
  const box = useRef<HTMLDivElement>(null);
  const id = useId();
  const [top, setTop] = useState(0);
  const { height } = useSize(box);
  const scrollTo = (to: number) => {
    box.current?.scrollTo({ top: to });
    setTop(box.current?.scrollTop ?? 0);
  };
  useLayoutEffect(() => {
    const fromTop = chosen * ROW_HEIGHT - (box.current?.scrollTop ?? 0);
    if (fromTop < 2 * ROW_HEIGHT || fromTop > height - 4 * ROW_HEIGHT)
      scrollTo((chosen - Math.floor(height / ROW_HEIGHT / 3)) * ROW_HEIGHT);
  }, [visit, height]);

  const onKeyDown = (event: KeyboardEvent) => {
    if (event.target !== box.current || event.altKey || event.ctrlKey || event.metaKey) return;
    const page = Math.floor(height / ROW_HEIGHT) - 1;
    const by = { ArrowUp: -1, ArrowDown: 1, PageUp: -page, PageDown: page, Home: -count, End: count }[event.key];
    if (by) {
      const next = clamp(chosen + by, 0, count - 1);
      onChoose(next);
      scrollTo(clamp(top, (next + 1) * ROW_HEIGHT - height, next * ROW_HEIGHT));
    }
    if (!by && !onKey(event)) return;
    event.preventDefault();
    event.stopPropagation();
  };

  const first = clamp(Math.floor(top / ROW_HEIGHT) - 4, 0, count);
  const shown = Array.from(
    { length: Math.min(Math.ceil(height / ROW_HEIGHT) + 8, count - first) },
    (_, index) => first + index,
  );
  return (
    <div
      ref={box}
      class="rows"
      role="listbox"
      tabIndex={0}
      aria-label={label}
      aria-activedescendant={`${id}-${chosen}`}
      onScroll={({ currentTarget }) => setTop(currentTarget.scrollTop)}
      onKeyDown={onKeyDown}
    >
      <div style={{ height: `${count * ROW_HEIGHT}px`, paddingTop: `${first * ROW_HEIGHT}px` }}>
        {shown.map((index) => (
          // biome-ignore lint/a11y/useFocusableInteractive: the list keeps the focus, and names its active row.
          <div
            key={index}
            id={`${id}-${index}`}
            class="row"
            role="option"
            aria-selected={index === chosen}
            onPointerDown={() => onChoose(index)}
          >
            {row(index)}
          </div>
        ))}
      </div>
    </div>
  );
}

/** For a box in a panel, once it has been used: the panel's list takes the keys again. */
export function refocusRows(): void {
  document.activeElement?.closest(".panel")?.querySelector<HTMLElement>(".rows")?.focus({ preventScroll: true });
}
