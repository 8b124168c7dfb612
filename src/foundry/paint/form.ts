import { isTree, patched, type Tree } from "../../engine/change";
import { isInput, type Input } from "./elements";

export const SENDS = "[data-tes-move], [data-tes-act]";

export function isTick(input: Input): input is HTMLInputElement {
  return input.type === "checkbox";
}

function isUnchosen(input: Input): boolean {
  return input.type === "radio" && "checked" in input && !input.checked;
}

export function isText(input: Input): input is HTMLInputElement | HTMLTextAreaElement {
  return input.type === "text" || input.type === "textarea";
}

/** It held something, and blank would mean nothing there. A number is so unless marked, and a text only if marked. */
export function isEmptied(input: Input): input is HTMLInputElement | HTMLTextAreaElement {
  const isNeeded =
    input.type === "number" ? !input.hasAttribute("data-tes-optional") : input.hasAttribute("data-tes-needed");
  const isBlank = input.value.trim() === "" && !input.validity.badInput;
  return isNeeded && isBlank && "defaultValue" in input && input.defaultValue !== "";
}

export function valueOf(input: Input): unknown {
  if (isTick(input)) return input.checked;
  if (isUnchosen(input)) return undefined;
  if (input.type !== "number" && !input.hasAttribute("data-tes-numeric")) return input.value;
  // A number field reports what it cannot read as blank, which would clear an override.
  if (input.validity.badInput) return "?";
  return input.value === "" ? null : Number(input.value);
}

/** The inputs of the form around `control`, without those of forms inside it. */
export function inputsAround(control: Element): Input[] {
  const form = control.closest("[data-tes-form]");
  return [...(form?.querySelectorAll("[name]") ?? [])]
    .filter(isInput)
    .filter((input) => input.closest("[data-tes-form]") === form);
}

/** Turns objects keyed 0, 1, 2… into arrays. */
function withLists(value: unknown): unknown {
  if (!isTree(value)) return value;
  const entries = Object.entries(value).map(([key, each]): [string, unknown] => [key, withLists(each)]);
  return "0" in value ? entries.map(([, each]) => each) : Object.fromEntries(entries);
}

/** `rows.0.from` nests, and the ticked boxes named `bonds[]` give a list of their values. */
export function payloadOf(inputs: readonly Input[]): Tree {
  const ticked = (name: string) =>
    inputs.filter((input) => input.name === name && valueOf(input)).map(({ value }) => value);
  const changes = inputs
    .filter((input) => !isUnchosen(input))
    .map((input) =>
      input.name.endsWith("[]")
        ? { path: [input.name.slice(0, -2)], after: ticked(input.name) }
        : { path: input.name.split("."), after: valueOf(input) },
    );
  const payload = withLists(patched({}, changes));
  return isTree(payload) ? payload : {};
}

/** The button that sends the form around `input`. */
export function submitOf(input: Input): HTMLElement | undefined {
  return input.closest("[data-tes-form]")?.querySelector<HTMLElement>("[data-tes-submit]") ?? undefined;
}
