import { pickingView, type Wanted } from "../../parts/people/picking";
import { FACES, noteRead, SELECTION } from "../changes";
import { listedIn } from "../documents/compendiums";
import type { Asker } from "../paint/controls";
import { viewer } from "../world";
import { TesseraeWindow } from "./window";

/*
 * The list beside every place where an actor can be dropped: players may not drag actors, and a tablet cannot.
 */

interface Asking extends Wanted, Asker {
  search: string;
  given: string[];
}

const SIZE = { width: 340, height: 520 };

let asking: Asking | undefined;
let picker: TesseraeWindow | undefined;

function view() {
  if (!asking) return {};
  for (const key of [SELECTION, FACES]) noteRead(key);
  const scene = (game.scenes.current?.tokens.contents ?? []).flatMap(
    ({ actor, hidden }) => ((game.user.isGM || !hidden) && actor?.uuid) || [],
  );
  const list = pickingView(viewer(), asking, { scene, compendiums: listedIn("Actor") }, asking.search);
  const { given } = asking;
  const groups = list.groups.map((group) => ({
    ...group,
    rows: group.rows.map((row) => ({ ...row, isGiven: given.includes(row.uuid) })),
  }));
  return { ...list, groups };
}

async function act(name: string, uuid: string, { text }: Record<string, unknown>): Promise<void> {
  const asked = asking;
  if (!asked) return;
  if (name === "search") return void (asked.search = String(text));
  if (name === "pick" && !(await asked.give(uuid))) return;
  asked.given.push(uuid);
  // Another place may have asked while the pick was on its way.
  if (asked === asking && (name !== "pick" || !asked.isMany)) await leave();
}

async function leave(): Promise<void> {
  if (asking?.isByKeyboard) asking.button.focus();
  await picker?.close();
}

/** Foundry would close every window, and with it the set-up that the list was adding to. */
function onKey(event: KeyboardEvent): void {
  if (event.key !== "Escape") return;
  event.stopPropagation();
  void leave();
}

/** Once its place has gone from the screen, a pick would change a record that its user is no longer looking at. */
function closeWithPlace(asked: Asking): void {
  const watcher = new MutationObserver(() => {
    const isOpen = asked === asking && picker?.rendered;
    if (isOpen && asked.button.isConnected) return;
    watcher.disconnect();
    if (isOpen) void picker?.close();
  });
  watcher.observe(asked.button.ownerDocument, { childList: true, subtree: true });
}

export async function openPicker(wanted: Wanted, asker: Asker): Promise<void> {
  await picker?.close();
  asking = { ...wanted, ...asker, search: "", given: [] };
  picker ??= new TesseraeWindow(
    { name: "picker", title: "core.pick.title", icon: "users", size: SIZE },
    { owner: "picker", fragment: () => ({ template: "picker", view: view() }), act },
  );
  // A tablet's keyboard would cover the list.
  await picker.show(asker.isByKeyboard || matchMedia("(pointer: fine)").matches);
  picker.element.addEventListener("keydown", onKey, true);
  closeWithPlace(asking);
  // Beside the chat, since the lists that it adds to are on the left of their windows.
  picker.setPosition({ left: Math.max(0, window.innerWidth - 2 * SIZE.width) });
}
