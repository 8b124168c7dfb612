import * as v from "valibot";
import { address } from "../../engine/definition/procedure";
import { browserStore } from "../browser-store";
import { say } from "../words";
import { world } from "../world";
import { isInput, type Input } from "./elements";
import { isText, isTick, SENDS, submitOf } from "./form";
import { unsent } from "./morph";

const DRAFTS_KEPT = 200;

/** `was` is what the field held before: once that has changed, the draft is stale. `at` is its check, record or play. */
const unsentSchema = v.object({ value: v.string(), was: v.string(), at: v.string() });
type Unsent = v.InferOutput<typeof unsentSchema>;

const store = browserStore("typed");
/** Fields that only show a draft. A card may be on screen twice, and its text be sent or changed in the other copy. */
const mirrors = new WeakSet<Input>();
let known: Map<string, Unsent> | undefined;

/** What was typed and not yet sent, by place. It outlasts a change of tab, a card that moves down the chat, and a reload. */
function all(): Map<string, Unsent> {
  if (known) return known;
  known = new Map(store.read(unsentSchema));
  const running = world.livePlays().map(address);
  for (const [place, { at }] of known) if (at.includes("@JournalEntry.") && !running.includes(at)) forget(place);
  return known;
}

function forget(place: string): void {
  all().delete(place);
  store.drop(place);
}

const homeOf = (input: Input) => input.closest<HTMLElement>("[data-tes-at]")?.dataset.tesAt ?? "";

/** Where a field is, and what it is sent as. Never a passphrase, a choice to be sealed, or a window's own "I am sure". */
function placeOf(input: Input): string | undefined {
  if (input.matches("[data-tes-live], [type=password], [type=radio], [type=file]")) return undefined;
  const sender = input.matches(SENDS) ? input : submitOf(input);
  const { tesMove, tesAct, tesFor } = sender?.dataset ?? {};
  const isMoveForm = sender !== input && tesMove !== undefined && tesMove !== "seal";
  const isWorthIt = isMoveForm || (isText(input) && (sender !== input || tesMove !== undefined));
  const owner = input.closest<HTMLElement>(".tes-root")?.dataset.tesOwner;
  return isWorthIt ? [owner, input.dataset.tesId, tesMove ?? tesAct, tesFor].join(" ") : undefined;
}

const heldIn = (input: Input) => (isTick(input) ? String(input.checked) : input.value);

function paintedIn(input: Input): string {
  if (isTick(input)) return String(input.defaultChecked);
  if ("defaultValue" in input) return input.defaultValue;
  return ([...input.options].find(({ defaultSelected }) => defaultSelected) ?? input.options[0])?.value ?? "";
}

export function keepUnsent(input: Input): void {
  mirrors.delete(input);
  const place = placeOf(input);
  if (!place) return;
  const kept = { value: heldIn(input), was: paintedIn(input), at: homeOf(input) };
  if (!unsent.has(input) || kept.value === "" || kept.value === kept.was) return forget(place);
  all().delete(place);
  all().set(place, kept);
  store.keep(place, kept);
  for (const old of [...all().keys()].slice(0, -DRAFTS_KEPT)) forget(old);
}

function restore(input: Input, { value }: Unsent): void {
  if (isTick(input)) input.checked = value === "true";
  else input.value = value;
  unsent.add(input);
  mirrors.add(input);
  input.toggleAttribute("data-tes-typed", true);
  // With no button beside it, it would look as if it had been saved.
  if (input.matches(SENDS)) {
    input.toggleAttribute("data-tes-restored", true);
    input.title = say({ key: "core.notSent" });
  }
  if (!isText(input)) return;
  for (let fold = input.closest("details"); fold; fold = fold.parentElement?.closest("details") ?? null)
    fold.open = true;
}

const inputsIn = (root: HTMLElement) => [...root.querySelectorAll("input, textarea, select")].filter(isInput);

/** Before a repaint, so that it can reset the fields whose draft has gone or changed. */
export function releaseUnsent(root: HTMLElement): void {
  for (const input of inputsIn(root).filter((each) => mirrors.has(each))) {
    if (all().get(placeOf(input) ?? "")?.value === heldIn(input)) continue;
    mirrors.delete(input);
    unsent.delete(input);
  }
}

export function restoreUnsent(root: HTMLElement): void {
  if (all().size === 0) return;
  for (const input of inputsIn(root)) {
    const place = unsent.has(input) ? undefined : placeOf(input);
    const kept = place && all().get(place);
    if (!place || !kept) continue;
    const isOffered = !("options" in input) || [...input.options].some(({ value }) => value === kept.value);
    if (isOffered && kept.was === paintedIn(input)) restore(input, kept);
    else forget(place);
  }
}

/** The form is on its way, and may be gone from the page before it is answered. Gives what to call once it is accepted. */
export function dropUnsent(inputs: readonly Input[]): () => void {
  for (const input of inputs) mirrors.delete(input);
  const places = inputs.flatMap((input) => placeOf(input) ?? []);
  for (const place of places) all().delete(place);
  return () => places.filter((place) => !all().has(place)).forEach(forget);
}
