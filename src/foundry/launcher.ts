import type { Subsystem } from "../engine/catalog";
import type { Tree } from "../engine/change";
import { loadTarget } from "../engine/load";
import { phrase, refuse } from "../engine/phrase";
import { address, type Target } from "../engine/procedure";
import { offerToStart, sightOf } from "../engine/sight";
import { rivalsOf } from "../engine/take-up";
import { BOOK } from "../engine/world";
import { noteRead } from "./changes";
import { desk } from "./desk";
import { book, possibleBooks } from "./documents";
import { addToHotbar } from "./hotbar";
import { idlePlays } from "./journal";
import { MODULE } from "./module";
import { glanceAt, runningPanels } from "./panels";
import { switchTo } from "./settings";
import { perform } from "./shortcuts";
import { notify, say } from "./words";
import { viewer, world } from "./world";

const ENDED_SHOWN = 5;

let search = "";

/** Those whose titles begin with what is typed come first. */
function found(subsystems: readonly Subsystem[]): Subsystem[] {
  const plain = (text: string) => text.trim().toLocaleLowerCase();
  const placeIn = (id: string, key: string) => plain(say({ key: `${id}.${key}` })).indexOf(plain(search));
  return subsystems
    .filter(({ id }) => placeIn(id, "title") >= 0 || placeIn(id, "when") >= 0)
    .sort((a, b) => Number(placeIn(b.id, "title") === 0) - Number(placeIn(a.id, "title") === 0));
}

export function clearSearch(): void {
  search = "";
}

function unfinishedView(target: Target) {
  const loaded = loadTarget(world, target);
  const [rival] = rivalsOf(world, target);
  return {
    at: address(target),
    subsystem: loaded.procedure.subsystem,
    name: world.nameOf(target.uuid),
    rival: rival && world.nameOf(rival.uuid),
    takeUp: sightOf(viewer(), loaded).offer("takeUp"),
  };
}

function otherBooks() {
  noteRead(BOOK);
  return possibleBooks().flatMap((entry) =>
    entry === book() ? [] : { id: entry.id, name: entry.name, rival: book()?.name },
  );
}

/** The entry that held the records stays as it is, and is offered in turn. */
async function useBook(id: string): Promise<void> {
  const entry = possibleBooks().find((each) => each.id === id) ?? refuse("core.refused.gone");
  await game.settings.set(MODULE, "book", id);
  notify(phrase("core.book.found", { name: entry.name }), "info");
}

export function launcherView() {
  const here = desk();
  const { isGM } = here.user;
  const idle = isGM ? idlePlays() : { ended: [], unfinished: [] };
  const subsystems = found(world.catalog.subsystems.filter(({ id }) => isGM || world.isOn(id)));
  return {
    isGM,
    search,
    best: search && subsystems.find(({ id }) => world.isOn(id))?.id,
    running: search ? [] : runningPanels(),
    unfinished: search ? [] : idle.unfinished.map(unfinishedView),
    books: isGM && !search ? otherBooks() : [],
    ended: idle.ended.slice(0, ENDED_SHOWN).map(glanceAt),
    subsystems: subsystems.map((subsystem) => ({
      id: subsystem.id,
      isOn: world.isOn(subsystem.id),
      shortcuts: [
        ...subsystem.procedures
          .filter(({ id }) => subsystem.shortcuts?.includes(id))
          .map((check) => ({ id: check.id, send: offerToStart(here, check) && { act: "perform", subject: check.id } })),
        ...Object.entries(subsystem.acts ?? {})
          .filter(([, act]) => isGM || act(here).some(Boolean))
          .map(([id]) => ({ id, send: { act: "perform", subject: id } })),
      ],
    })),
  };
}

/** Undefined for an act that is not the launcher's own. */
export function launcherAct(name: string, subject: string, payload: Tree): Promise<unknown> | undefined {
  if (name === "switch") return switchTo(subject, payload.on === true);
  if (name === "search") return Promise.resolve((search = String(payload.text)));
  if (name === "useBook") return useBook(subject);
  if (name === "perform") return perform(subject);
  return name === "pin" ? addToHotbar(subject) : undefined;
}
