import type { Lead, Subsystem } from "../../engine/catalog";
import { same } from "../../engine/change";
import { recordOf } from "../../engine/load";
import { phrase } from "../../engine/phrase";
import { THE_GM, type Awaited, type RecordProcedure, type Scope } from "../../engine/procedure";
import { offerOn, type Viewer } from "../../engine/sight";
import { todayIn } from "../../parts/calendar";
import { castScreen, mineIn } from "../../parts/cast";
import { inOrder } from "../../parts/entries";
import { ownName } from "../../parts/person";
import { moves } from "./moves";
import { dreamerSchema, ID, type Dreamer } from "./state";
import { dreamTable, prompts, readingTable } from "./tables";
import { dreamerView } from "./view";

function awaited(scope: Scope<Dreamer>): Awaited[] {
  const { dreams, wondersAtDreams } = scope.state;
  const dream = inOrder(dreams).at(-1)?.[1];
  const [question] =
    Object.entries(dream?.questions ?? {})
      .filter(([, { answer }]) => !answer)
      .at(-1) ?? [];
  if (dream && !dream.text && question) return [{ name: ownName(scope), uuid: scope.target.uuid, occasion: question }];
  const unread = Object.values(dreams)
    .flatMap(({ interpretations }) => Object.entries(interpretations))
    .flatMap(([id, { conclusion }]) => (conclusion ? [] : id));
  const isOwed = wondersAtDreams || dream?.text === "" || unread.length > 0;
  return isOwed ? [{ ...THE_GM, occasion: [dream?.serial, wondersAtDreams, unread].join() }] : [];
}

export const dreamer: RecordProcedure<Dreamer> = {
  id: "dreamer",
  subsystem: ID,
  lifetime: "record",
  home: "actor",
  shownTo: "owners",
  confidants: ({ dreams }) =>
    Object.values(dreams).flatMap(({ interpretations }) => Object.values(interpretations).map(({ uuid }) => uuid)),
  format: 2,
  schema: dreamerSchema,
  moves,
  awaited,
  title: (scope) => phrase("dreams.of", { name: ownName(scope) }),
  view: dreamerView,
};

/** The GM rolls the dream, and a player asks for one. One a day is enough. */
export function dreamFor(viewer: Viewer, uuid: string, occasion?: number): Lead[] {
  const { world, user } = viewer;
  const own = recordOf(world, dreamer, uuid);
  if (!own || own.wondersAtDreams || Object.values(own.dreams).some(({ date }) => same(date, todayIn(world))))
    return [];
  const move = user.isGM ? "dream" : "wonder";
  const label = phrase(`dreams.lead.${move}`, { name: world.nameOf(uuid) ?? "" });
  return [{ id: `${uuid} ${occasion}`, label, offers: [offerOn(viewer, dreamer, uuid, move)] }];
}

export const dreams: Subsystem = {
  id: ID,
  order: 60,
  icon: "cloud-moon",
  procedures: [dreamer, dreamTable.record, readingTable.record, prompts.record],
  acts: {
    dream: (desk) => mineIn(desk).map((uuid) => offerOn(desk, dreamer, uuid, desk.user.isGM ? "dream" : "wonder")),
  },
  afterRest: dreamFor,
  screen: castScreen({ width: 820, height: 660 }, dreamer, "dreams"),
};
