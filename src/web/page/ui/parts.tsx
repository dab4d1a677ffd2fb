// The pieces that every screen is made of.
import { signal } from "@preact/signals";
import { type LucideIcon, X } from "lucide-preact";
import type { ComponentChildren } from "preact";
import { useId, useLayoutEffect, useRef, useState } from "preact/hooks";
import { releaseAll } from "../input/keyboard.ts";
import { isHeld } from "../session/clock.ts";
import { tryTo } from "../session/notices.ts";
import { Notices } from "./notices.tsx";

interface ButtonProps {
  label: string;
  icon?: LucideIcon;
  /** Shows only its icon. */
  bare?: boolean;
  /** What the tooltip adds. */
  keys?: string;
  pressed?: boolean;
  disabled?: boolean;
  class?: string;
  onClick?(): unknown;
  /** Makes it one that is held down. */
  onHold?(isDown: boolean): void;
}

/** The handlers of a control that acts for as long as a finger, Space or Return holds it. */
export function holding(onHold: (isDown: boolean) => void) {
  const onKey = (isDown: boolean) => (event: KeyboardEvent) => {
    if ((event.key === " " || event.key === "Enter") && !event.repeat) onHold(isDown);
  };
  return {
    onPointerDown(event: PointerEvent) {
      (event.currentTarget as Element).setPointerCapture(event.pointerId);
      onHold(true);
    },
    onLostPointerCapture: () => onHold(false),
    onKeyDown: onKey(true),
    onKeyUp: onKey(false),
    onContextMenu: (event: Event) => event.preventDefault(),
  };
}

export function Button({
  label,
  icon: Icon,
  bare,
  keys,
  pressed,
  disabled,
  class: kind = "",
  onClick,
  onHold,
}: ButtonProps) {
  return (
    <button
      type="button"
      class={`button ${bare ? "bare" : ""} ${kind}`}
      aria-label={label}
      aria-pressed={pressed}
      disabled={disabled}
      title={keys ? `${label} (${keys})` : bare ? label : undefined}
      onClick={onClick && (() => tryTo(onClick))}
      {...(onHold && holding(onHold))}
    >
      {Icon && <Icon size={16} aria-hidden="true" />}
      {!bare && <span>{label}</span>}
    </button>
  );
}

export function Panel(props: {
  title: string;
  class?: string;
  tools?: ComponentChildren;
  children: ComponentChildren;
}) {
  const id = useId();
  return (
    <section class={`panel ${props.class ?? ""}`} aria-labelledby={id}>
      <header>
        <h2 id={id}>{props.title}</h2>
        {props.tools}
      </header>
      {props.children}
    </section>
  );
}

export const Empty = ({ children }: { children: ComponentChildren }) => <div class="empty">{children}</div>;

/** Each row is what a key does, and the key. */
export const KeyList = ({ rows }: { rows: (string | undefined)[][] }) => (
  <dl class="keys">
    {rows.map(([does, keys]) => (
      <div key={`${does} ${keys}`}>
        <dt>{does}</dt>
        <dd>
          <kbd>{keys}</kbd>
        </dd>
      </div>
    ))}
  </dl>
);

interface ChoiceProps<Value> {
  label: string;
  value: Value;
  options: readonly (readonly [Value, string])[];
  onChange(value: Value): unknown;
}

export function Select<Value>({ label, value, options, onChange }: ChoiceProps<Value>) {
  return (
    <select
      aria-label={label}
      value={options.findIndex(([option]) => option === value)}
      onChange={({ currentTarget }) => tryTo(() => onChange(options[currentTarget.selectedIndex]?.[0] as Value))}
    >
      {options.map(([, text], index) => (
        <option key={index} value={index}>
          {text}
        </option>
      ))}
    </select>
  );
}

export function Segments<Value>({ label, value, options, onChange }: ChoiceProps<Value>) {
  return (
    <fieldset class="segments" aria-label={label}>
      {options.map(([option, text]) => (
        <button key={text} type="button" aria-pressed={option === value} onClick={() => tryTo(() => onChange(option))}>
          {text}
        </button>
      ))}
    </fieldset>
  );
}

interface EntryProps {
  label: string;
  placeholder?: string;
  class?: string;
  /** What it shows until the user types. */
  value?: string;
  /** If this throws, the text stays to be mended. */
  onEnter(text: string): unknown;
  /** Makes it one that takes the focus when it appears, and goes when it is done with. */
  onLeave?(): void;
}

/** A line of text that Return submits and Escape abandons. */
export function Entry({ label, placeholder = label, class: kind = "", value = "", onEnter, onLeave }: EntryProps) {
  const [typed, setTyped] = useState<string>();
  const input = useRef<HTMLInputElement>(null);
  useLayoutEffect(() => {
    if (!onLeave) return;
    input.current?.focus();
    input.current?.select();
  }, []);
  const leave = () => {
    setTyped(undefined);
    onLeave?.();
  };
  const onKeyDown = (event: KeyboardEvent) => {
    if (!event.altKey) event.stopPropagation();
    if (event.key === "Escape") input.current?.blur();
    if (event.key === "Enter")
      tryTo(async () => {
        await onEnter(input.current?.value.trim() ?? "");
        leave();
      });
  };
  return (
    <input
      ref={input}
      class={`entry ${kind}`}
      aria-label={label}
      placeholder={placeholder}
      value={typed ?? value}
      spellcheck={false}
      autocomplete="off"
      autocapitalize="off"
      enterkeyhint="done"
      onInput={({ currentTarget }) => setTyped(currentTarget.value)}
      onKeyDown={onKeyDown}
      onBlur={leave}
    />
  );
}

export const dialog = signal<"library" | "settings" | undefined>(undefined);

export function openDialog(name: typeof dialog.value): void {
  dialog.value = name;
}

/** The machine waits while one is open. */
export function Dialog({
  title,
  tools,
  onClose,
  children,
}: {
  title: string;
  tools?: ComponentChildren;
  onClose(): void;
  children: ComponentChildren;
}) {
  const element = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => {
    element.current?.showModal();
    releaseAll();
    isHeld.value = true;
    return () => {
      isHeld.value = false;
    };
  }, []);
  return (
    <dialog ref={element} aria-label={title} onClose={onClose}>
      <header>
        <h2>{title}</h2>
        {tools}
        <Button label="Close" icon={X} bare onClick={onClose} />
      </header>
      <div class="dialog-body">{children}</div>
      <Notices />
    </dialog>
  );
}

/** The element's size, kept up to date. */
export function useSize(element: { current: Element | null }): { width: number; height: number } {
  const [size, setSize] = useState({ width: 0, height: 0 });
  useLayoutEffect(() => {
    const observer = new ResizeObserver(([entry]) => entry && setSize(entry.contentRect));
    if (element.current) observer.observe(element.current);
    return () => observer.disconnect();
  }, []);
  return size;
}

/** Where a pointer is within the element that is handling it, from 0 to 1 each way. */
export function pointedAt({ currentTarget, clientX, clientY }: MouseEvent): { x: number; y: number } {
  const { left, top, width, height } = (currentTarget as Element).getBoundingClientRect();
  const within = (share: number) => Math.min(Math.max(share, 0), 0.9999);
  return { x: within((clientX - left) / width), y: within((clientY - top) / height) };
}

/** One of the style sheet's, for a canvas. */
export const colour = (name: string) => getComputedStyle(document.documentElement).getPropertyValue(`--${name}`);
