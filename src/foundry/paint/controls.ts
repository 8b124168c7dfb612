import * as v from "valibot";
import type { Tree } from "../../engine/change";
import { STALE } from "../../engine/run";
import { send } from "../send";
import { explain, notify } from "../words";
import { inputsAround, payloadOf, valueOf } from "./form";
import { isElement, isInput, isMorphing, unsent, type Input } from "./morph";

const SENDS = "[data-tes-move], [data-tes-act]";

const sendSchema = v.pipe(
  v.string(),
  v.parseJson(),
  v.object({
    at: v.optional(v.string(), ""),
    step: v.optional(v.string(), ""),
    payload: v.optional(v.record(v.string(), v.unknown())),
  }),
);
const dropSchema = v.pipe(v.string(), v.parseJson(), v.object({ type: v.literal("Actor"), uuid: v.string() }));

export interface Handlers {
  act(name: string, subject: string, payload: Tree): unknown;
  moved?(move: string): void;
  repaint(): void;
}

/** Shared by every copy of a card, so that the same move is never on its way twice. */
const underWay = new Set<string>();

async function deliver(
  control: HTMLElement,
  handlers: Handlers,
  inputs: readonly Input[],
  extra?: Tree,
): Promise<void> {
  const { tesMove: move, tesAct: act = "", tesFor: subject = "", tesSend } = control.dataset;
  const { at, step, payload: fixed } = v.parse(sendSchema, tesSend);
  const payload = { ...fixed, ...payloadOf(inputs), ...extra };
  const key = JSON.stringify([at, step, move ?? act, subject, payload]);
  if (underWay.has(key)) return;
  const sent = inputs.map(valueOf);
  underWay.add(key);
  control.setAttribute("aria-busy", "true");
  try {
    if (move) {
      await send({ at, step, move, subject, payload });
      handlers.moved?.(move);
    } else await handlers.act(act, subject, payload);
    // What was typed while the move was on its way is the start of the next one.
    for (const [index, input] of inputs.entries()) if (valueOf(input) === sent[index]) unsent.delete(input);
  } catch (error) {
    const reason = explain(error);
    notify(reason, reason.key === STALE ? "info" : "warn");
    // Refused text stays for its author to mend; a refused tick or choice springs back.
    if (isInput(control) && (control.type === "checkbox" || control.tagName === "SELECT")) unsent.delete(control);
    else if (isInput(control)) control.setAttribute("aria-invalid", "true");
  } finally {
    underWay.delete(key);
    control.removeAttribute("aria-busy");
    handlers.repaint();
  }
}

function closest({ target }: Event, selector: string): HTMLElement | undefined {
  return (isElement(target) && target.closest<HTMLElement>(selector)) || undefined;
}

function onClick(event: MouseEvent, handlers: Handlers): void {
  // The second half of a double click would land on whatever the first half put under the pointer.
  if (event.detail > 1 && closest(event, "button, summary, label:has([type=checkbox])")) return event.preventDefault();
  const button = closest(event, `button:is(${SENDS})`);
  if (button) void deliver(button, handlers, button.hasAttribute("data-tes-submit") ? inputsAround(button) : []);
}

function onEnter(event: KeyboardEvent, handlers: Handlers): void {
  const input = event.target;
  if (event.key !== "Enter" || event.shiftKey || event.isComposing || !isInput(input) || input.tagName === "SELECT")
    return;
  event.preventDefault();
  if (!input.matches(SENDS)) input.closest("[data-tes-form]")?.querySelector<HTMLElement>("[data-tes-submit]")?.click();
  else if (unsent.has(input)) void deliver(input, handlers, [input]);
}

function onDrop(event: DragEvent, handlers: Handlers): void {
  const zone = closest(event, "[data-tes-drop]");
  if (!zone) return;
  event.preventDefault();
  event.stopPropagation();
  const dropped = v.safeParse(dropSchema, event.dataTransfer?.getData("text/plain"));
  if (!dropped.success) return notify({ key: "core.refused.notAnActor" });
  void deliver(zone, handlers, zone.hasAttribute("data-tes-form") ? inputsAround(zone) : [], {
    uuid: dropped.output.uuid,
  });
}

/** One set of listeners on a root serves whatever is painted into it later. */
export function bindControls(root: HTMLElement, handlers: Handlers): void {
  root.addEventListener("click", (event) => onClick(event, handlers));
  root.addEventListener("keydown", (event) => onEnter(event, handlers));
  root.addEventListener("input", ({ target }) => {
    if (!isInput(target)) return;
    unsent.add(target);
    target.removeAttribute("aria-invalid");
  });
  // On leaving too, since a browser forgets a pending `change` when a repaint moves the input.
  for (const type of ["change", "focusout"]) {
    root.addEventListener(type, ({ target }) => {
      const isDue =
        isInput(target) && unsent.has(target) && target.matches(SENDS) && !target.hasAttribute("aria-invalid");
      if (isDue && !isMorphing()) void deliver(target, handlers, [target]);
    });
  }
  root.addEventListener("dragover", (event) => closest(event, "[data-tes-drop]") && event.preventDefault());
  root.addEventListener("drop", (event) => onDrop(event, handlers));
  root.addEventListener("dragstart", (event) => {
    const macro = closest(event, "[data-tes-macro]")?.dataset.tesMacro;
    if (macro !== undefined) event.dataTransfer?.setData("text/plain", JSON.stringify({ type: "Tesserae", macro }));
  });
}
