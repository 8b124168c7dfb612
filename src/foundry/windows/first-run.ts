// The question that a new world asks, and the switches that each answer sets.
import { entryAt } from "../../engine/change";
import { phrase, refuse } from "../../engine/phrase";
import { noteRead, SWITCHES } from "../changes";
import { isInUse } from "../loading";
import { MODULE } from "../module";
import { changeOff } from "../settings";
import { notify } from "../words";
import { world } from "../world";

const KINDS: Record<string, string[] | undefined> = {
  dungeon: ["exploration", "two-torches", "undead", "melee", "bloodied", "legacy"],
  wilds: ["exploration", "two-torches", "dreams", "quicker-combat", "carousing", "worldbuilding"],
  town: ["downtime", "carousing", "relationships", "true-love", "duel", "success-safety"],
  realm: ["domain", "mass-combat", "downtime", "relationships", "quick-combat", "legacy"],
  all: undefined,
};

export function firstRunView() {
  noteRead(SWITCHES);
  return {
    isAsking: game.settings.get(MODULE, "asking"),
    kinds: Object.entries(KINDS).map(([kind, ids]) => ({
      kind,
      names: ids?.map((id) => phrase(`${id}.title`)),
      send: { act: "chooseKind", subject: kind },
    })),
  };
}

/** Only ours are switched, and none that has records or a running play goes off. */
export async function chooseKind(kind: string): Promise<void> {
  if (!game.user.isGM) refuse("core.refused.gmOnly");
  const wanted = entryAt(KINDS, kind);
  const ours = world.catalog.listings.flatMap(({ id, group, module }) => (group && !module ? id : []));
  const isOff = (id: string) => wanted && !wanted.includes(id) && !(isInUse(id) && world.isOn(id));
  await changeOff((off) => [...off.filter((id) => !ours.includes(id)), ...ours.filter(isOff)]);
  await game.settings.set(MODULE, "asking", false);
  const names = wanted?.map((id) => phrase(`${id}.title`));
  notify(names ? phrase("core.firstRun.done", { names }) : phrase("core.firstRun.allOn"), "info");
}
