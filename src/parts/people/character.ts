import { valueAt } from "../../engine/change";
import { CAMPAIGN_PAGES, CORE } from "../../engine/definition/catalog";
import { address, flagsOfRecord, type Procedure } from "../../engine/definition/procedure";
import { screen, type Client } from "../../engine/definition/screen";
import { attempt, phrase } from "../../engine/phrase";
import { loadTarget } from "../../engine/storage/load";
import { panel } from "../../engine/view/panel";
import { recalled } from "../combat/memory";
import { castActs, casting, castView } from "./cast";
import { actorView } from "./person";
import { factsView, typedOn } from "./sheet";

function playsWith(client: Client, uuid: string) {
  const { world, user } = client;
  return world.livePlays().flatMap((target) => {
    const loaded = attempt(() => loadTarget(world, target)).value;
    if (loaded?.procedure.lifetime !== "play" || !world.isOn(loaded.procedure.subsystem)) return [];
    const { procedure, state } = loaded;
    if (!procedure.participants(state).some((each) => each.uuid === uuid)) return [];
    return [
      { at: address(target), subsystem: procedure.subsystem, title: procedure.title({ world, user, target, state }) },
    ];
  });
}

/** What is kept of an actor outside their own records, each with the subsystem that keeps it. */
function remarksOn(client: Client, uuid: string) {
  const { world, user } = client;
  const on = world.catalog.subsystems.filter(({ id }) => world.isOn(id));
  const { grade } = recalled(world, CORE, uuid);
  const graded = user.isGM && grade ? [phrase("character.grade", { grade: phrase(`fray.option.grade.${grade}`) })] : [];
  return [
    ...on.flatMap((each) => (each.about?.(client, uuid) ?? []).map((text) => ({ subsystem: each.id, text }))),
    ...graded.map((text) => ({ subsystem: CORE, text })),
  ];
}

function pageOf(client: Client, uuid: string) {
  const { world } = client;
  const records = world.catalog.procedures.filter(
    (each) =>
      each.lifetime === "record" && each.home === "actor" && !each.private && each.view && world.isOn(each.subsystem),
  );
  const isFirst = ({ subsystem }: Procedure) => subsystem === CAMPAIGN_PAGES;
  records.sort((a, b) => Number(isFirst(b)) - Number(isFirst(a)));
  const isKept = (record: Procedure) =>
    isFirst(record) || flagsOfRecord(record).some((flag) => valueAt(world.flags(uuid), [flag]) !== undefined);
  return {
    person: actorView(world, uuid),
    plays: playsWith(client, uuid),
    remarks: remarksOn(client, uuid),
    facts: factsView(client, uuid, typedOn(world, uuid)),
    records: records.filter(isKept).map((record) => panel(client, record, uuid)),
    others: records
      .filter((record) => !isKept(record))
      .map(({ id, subsystem }) => ({ subsystem, at: address({ procedure: id, uuid }) })),
  };
}

/** Every subsystem's record of one actor, as its card would show it. */
export const characterScreen = screen({
  size: { width: 760, height: 680 },
  ...casting,
  acts: castActs,
  view(client, draft) {
    const cast = castView(client, "formats", draft);
    return { cast, page: cast.actor && pageOf(client, cast.actor) };
  },
});
