import * as v from "valibot";
import type { Tree } from "../../engine/change";
import { LIMITS } from "../../engine/limits";
import { STALE } from "../../engine/moves/request";
import { refuse } from "../../engine/phrase";
import { cueFor } from "../../parts/forms/cue";
import type { Wanted } from "../../parts/people/picking";
import { noteDragged } from "../entry-points/hotbar";
import type { Offer } from "../../engine/view/scope";
import { send } from "../referee/send";
import { explain, notify } from "../words";
import { isElement, isInput, type Input } from "./elements";
import { inputsAround, isEmptied, isText, payloadOf, SENDS, submitOf, valueOf } from "./form";
import { onGridKey } from "./grid";
import { isMorphing, unsent } from "./morph";
import { dropUnsent, keepUnsent } from "./unsent";

const sendSchema = v.pipe(
  v.string(),
  v.parseJson(),
  v.object({
    at: v.optional(v.string(), ""),
    step: v.optional(v.string(), ""),
    cause: v.optional(v.string()),
    payload: v.optional(v.record(v.string(), v.unknown())),
  }),
);
/** What a drop adds to its zone's payload. A zone takes actors, or with `data-tes-drop="piece"` what `data-tes-drag` holds. */
const actorSchema = v.pipe(v.string(), v.parseJson(), v.object({ type: v.literal("Actor"), uuid: v.string() }));
const pieceSchema = v.pipe(v.string(), v.parseJson(), v.object({ type: v.literal("TesseraePiece"), from: v.string() }));

export interface Handlers {
  act(name: string, subject: string, payload: Tree): unknown;
  /** In place of sending a move to the referee. */
  send?(offer: Offer): Promise<unknown>;
  moved?(offer: Offer): void;
  repaint(resetsControls?: boolean): void;
}

/** Shared by every copy of a card, so that the same move is never on its way twice. */
const underWay = new Set<string>();
const lastSent = new WeakMap<HTMLElement, string>();

function isBlankToFill(input: Input): boolean {
  return isText(input) && input.defaultValue === "" && !input.matches(SENDS);
}

/** Empties the blanks of a form at once, so that the next entry can be typed. Gives the way to put them back. */
function clearBlanks(inputs: readonly Input[]): () => void {
  const typed = inputs.filter(isBlankToFill).map((input) => ({ input, text: input.value }));
  for (const { input } of typed) input.value = "";
  return () => {
    for (const { input, text } of typed) {
      input.value = [text, input.value].filter(Boolean).join(" ");
      unsent.add(input);
    }
  };
}

/** Gives an emptied field back what it held, and says whether there was one. */
function springBack(input: Input, handlers: Handlers): boolean {
  if (!isEmptied(input)) return false;
  input.value = input.defaultValue;
  unsent.delete(input);
  keepUnsent(input);
  handlers.repaint(true);
  return true;
}

/** Sends a control's move or act, and says whether it was accepted. */
async function deliver(
  control: HTMLElement,
  handlers: Handlers,
  inputs: readonly Input[],
  extra?: Tree,
): Promise<boolean> {
  if (inputs.filter((input) => springBack(input, handlers)).length > 0) return false;
  const { tesMove: move, tesAct: act = "", tesFor: subject = "", tesSend } = control.dataset;
  const { at, step, cause, payload: fixed } = v.parse(sendSchema, tesSend);
  const payload = { ...fixed, ...payloadOf(inputs), ...extra };
  const key = JSON.stringify([at, step, move ?? act, subject, payload]);
  const blanks = inputs.filter(isBlankToFill);
  // A second press of a button whose form the first has emptied. An actor that is given is news.
  const isImpatient =
    !extra && control.hasAttribute("aria-busy") && blanks.length > 0 && blanks.every(({ value }) => !value);
  // An input that has been changed and changed back must send that value again.
  const isRepeat = underWay.has(key) && (!isInput(control) || lastSent.get(control) === key);
  if (isRepeat || isImpatient) return false;
  lastSent.set(control, key);
  const forgetUnsent = dropUnsent(inputs);
  const restore = clearBlanks(inputs);
  const left = inputs.map(valueOf);
  underWay.add(key);
  control.setAttribute("aria-busy", "true");
  try {
    if (move) {
      const offer = { at, step, move, subject, payload, cause };
      await (handlers.send ? handlers.send(offer) : send(offer));
      handlers.moved?.(offer);
    } else await handlers.act(act, subject, payload);
    forgetUnsent();
    // What was typed while the move was on its way is the start of the next one.
    for (const [index, input] of inputs.entries()) if (valueOf(input) === left[index]) unsent.delete(input);
    return true;
  } catch (error) {
    const reason = explain(error);
    notify(reason, reason.key === STALE ? "info" : "warn");
    // Refused text stays for its author to mend; a refused tick or choice springs back.
    restore();
    inputs.forEach(keepUnsent);
    if (isInput(control) && (control.type === "checkbox" || control.tagName === "SELECT")) unsent.delete(control);
    else if (isInput(control)) control.setAttribute("aria-invalid", "true");
    return false;
  } finally {
    underWay.delete(key);
    control.removeAttribute("aria-busy");
    handlers.repaint(inputs.length > 0);
  }
}

const formOf = (element: Element) => element.closest("[data-tes-form]");

/** A button that takes other forms away sends what was typed in them first, and stops if any is refused. */
async function press(button: HTMLElement, handlers: Handlers): Promise<void> {
  const scope = button.hasAttribute("data-tes-last") ? button.closest(".tes-panel, .tes-page") : null;
  const invalid = scope?.querySelector<HTMLElement>("[aria-invalid]");
  if (invalid) return invalid.focus();
  for (const other of scope?.querySelectorAll<HTMLElement>("[data-tes-submit], [data-tes-restored]") ?? []) {
    const isSibling = !isInput(other) && formOf(other) === formOf(button) && button.hasAttribute("data-tes-submit");
    const inputs = other === button || isSibling ? [] : isInput(other) ? [other] : inputsAround(other);
    const isPending = inputs.some((input) => isText(input) && unsent.has(input) && input.value.trim());
    if (isPending && !(await deliver(other, handlers, inputs))) return;
  }
  await deliver(button, handlers, button.hasAttribute("data-tes-submit") ? inputsAround(button) : []);
}

/** The input is emptied, so that the same file can be chosen again once it has been mended. */
async function deliverFile(input: HTMLInputElement, handlers: Handlers): Promise<void> {
  const file = input.files?.[0];
  try {
    const largest = Number(input.dataset.tesLargest ?? LIMITS.importBytes);
    if (file && file.size > largest) refuse("core.refused.fileTooBig", { limit: largest / 2 ** 20 });
    const bytes = file && new Uint8Array(await file.arrayBuffer());
    if (bytes) await handlers.act(input.dataset.tesAct ?? "", input.dataset.tesFor ?? "", { bytes });
  } catch (error) {
    notify(explain(error));
  } finally {
    input.value = "";
    handlers.repaint();
  }
}

/** Tells the window's draft of each keystroke, for a preview. What it refuses is said when the input is sent. */
async function showTyping(handlers: Handlers, act: string, input: Input): Promise<void> {
  await Promise.allSettled([handlers.act(act, input.name, { text: input.value })]);
  handlers.repaint();
}

function closest({ target }: Event, selector: string): HTMLElement | undefined {
  return (isElement(target) && target.closest<HTMLElement>(selector)) || undefined;
}

function onClick(event: MouseEvent, handlers: Handlers): void {
  // The second half of a double click would land on whatever the first half put under the pointer.
  if (event.detail > 1 && closest(event, "button, summary, label:has([type=checkbox])")) return event.preventDefault();
  const button = closest(event, `button:is(${SENDS})`);
  if (button) void press(button, handlers);
}

function onKey(event: KeyboardEvent, handlers: Handlers): void {
  const input = event.target;
  // Hands the keyboard back to Foundry, where a second Escape closes the window.
  if (event.key === "Escape" && isElement(input)) {
    event.stopPropagation();
    return input.blur();
  }
  if (event.key !== "Enter" || event.shiftKey || event.isComposing || !isInput(input) || input.tagName === "SELECT")
    return;
  if (input.matches("textarea:is([data-tes-live], [data-tes-long])")) return;
  event.preventDefault();
  if (!input.matches(SENDS)) submitOf(input)?.click();
  else if (unsent.has(input)) void deliver(input, handlers, [input]);
}

function onDrop(event: DragEvent, handlers: Handlers): void {
  const zone = closest(event, "[data-tes-drop]");
  if (!zone) return;
  event.preventDefault();
  event.stopPropagation();
  const text = event.dataTransfer?.getData("text/plain");
  if (zone.dataset.tesDrop === "piece") {
    const piece = v.safeParse(pieceSchema, text);
    if (piece.success) void deliver(zone, handlers, [], { from: piece.output.from });
    return;
  }
  const actor = v.safeParse(actorSchema, text);
  if (!actor.success) return notify({ key: "core.refused.notAnActor" });
  void deliverActor(zone, handlers, actor.output.uuid);
}

function deliverActor(zone: HTMLElement, handlers: Handlers, uuid: string): Promise<boolean> {
  return deliver(zone, handlers, zone.hasAttribute("data-tes-form") ? inputsAround(zone) : [], { uuid });
}

/** The place that asks for people. */
export interface Asker {
  button: HTMLElement;
  isByKeyboard: boolean;
  /** Says whether they were accepted. */
  give(uuid: string): Promise<boolean>;
}

type Picker = (wanted: Wanted, asker: Asker) => Promise<void>;
let picker: Picker | undefined;

/** The picker is a window, and so is itself made of these controls. */
export function pickWith(open: Picker): void {
  picker = open;
}

function onPick(event: MouseEvent, handlers: Handlers): void {
  const [button, zone] = [closest(event, "[data-tes-pick]"), closest(event, "[data-tes-drop]")];
  if (!button || !zone || event.detail > 1) return;
  const kinds = button.dataset.tesPick ?? "";
  const wanted = { isMany: kinds.includes("many"), isOwn: kinds.includes("own") };
  void picker?.(wanted, {
    button,
    isByKeyboard: event.detail === 0,
    give: (uuid) => deliverActor(zone, handlers, uuid),
  });
}

/** One set of listeners on a root serves whatever is painted into it later. */
export function bindControls(root: HTMLElement, handlers: Handlers): void {
  root.addEventListener("click", (event) => onClick(event, handlers));
  root.addEventListener("keydown", (event) => onKey(event, handlers));
  root.addEventListener("keydown", onGridKey);
  root.addEventListener("click", (event) => onPick(event, handlers));
  root.addEventListener("input", ({ target }) => {
    if (!isInput(target)) return;
    if ("files" in target && target.type === "file") return void deliverFile(target, handlers);
    // A radio button that is chosen unchooses its fellows, and a repaint must not choose one of them again.
    const fellows = target.type === "radio" ? inputsAround(target).filter(({ name }) => name === target.name) : [];
    for (const input of [target, ...fellows]) unsent.add(input);
    keepUnsent(target);
    target.toggleAttribute("data-tes-typed", true);
    target.removeAttribute("aria-invalid");
    const act = target.dataset.tesLive;
    if (act) void showTyping(handlers, act, target);
  });
  // On leaving too, since a browser forgets a pending `change` when a repaint moves the input.
  for (const type of ["change", "focusout"]) {
    root.addEventListener(type, ({ target }) => {
      if (!isInput(target) || !unsent.has(target) || isMorphing() || springBack(target, handlers)) return;
      if (target.matches(SENDS) && !target.hasAttribute("aria-invalid")) void deliver(target, handlers, [target]);
    });
  }
  root.addEventListener("dragover", (event) => closest(event, "[data-tes-drop]") && event.preventDefault());
  root.addEventListener("drop", (event) => onDrop(event, handlers));
  root.addEventListener("dragend", () => noteDragged(undefined));
  root.addEventListener("dragstart", (event) => {
    const prepared = closest(event, "[data-tes-prepared]")?.dataset.tesPrepared;
    noteDragged(prepared);
    if (prepared !== undefined) event.dataTransfer?.setData("text/plain", cueFor(prepared));
    const macro = closest(event, "[data-tes-macro]")?.dataset.tesMacro;
    const from = closest(event, "[data-tes-drag]")?.dataset.tesDrag;
    if (from !== undefined) event.dataTransfer?.setData("text/plain", JSON.stringify({ type: "TesseraePiece", from }));
    if (macro !== undefined) event.dataTransfer?.setData("text/plain", JSON.stringify({ type: "Tesserae", macro }));
  });
}
