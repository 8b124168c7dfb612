import {
  defineRecord,
  defineSubsystem,
  offerOn,
  phrase,
  recordOf,
  same,
  THE_GM,
  type Awaited,
  type FollowUp,
  type MoveName,
  type Outcome,
  type Scope,
  type Viewer,
} from "../../sdk";
import { inOrder } from "../../sdk/forms";
import { owner, ownName, playersOf } from "../../sdk/people";
import { todayIn } from "../../sdk/time";
import { castScreen, mineIn } from "../../sdk/windows";
import { dreamerAdvice } from "./advice";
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

export type DreamerMove = MoveName<typeof moves>;

export const dreamer = defineRecord({
  id: "dreamer",
  subsystem: ID,
  home: "actor",
  shownTo: "owners",
  confidants: ({ dreams }) =>
    Object.values(dreams).flatMap(({ interpretations }) => Object.values(interpretations).map(({ uuid }) => uuid)),
  format: 2,
  schema: dreamerSchema,
  moves,
  awaited,
  outcomes(scope) {
    const who = owner(scope);
    return Object.entries(scope.state.dreams).flatMap(([occasion, { text, interpretations }]): Outcome | [] => {
      // Whoever was asked to read one dream has not heard the others.
      const audience = [who, ...Object.values(interpretations)].flatMap((each) => playersOf(scope.world, each));
      return text
        ? { kind: "happened", who, text: phrase("dreams.dreamtOf", { name: who.name, text }), audience, occasion }
        : [];
    });
  },
  title: (scope) => phrase("dreams.of", { name: ownName(scope) }),
  advice: dreamerAdvice,
  view: dreamerView,
});

/** The GM rolls the dream, and a player asks for one. One a day is enough. */
function dreamFor(viewer: Viewer, { who: { name, uuid }, occasion }: Outcome): FollowUp[] {
  const { world, user } = viewer;
  const own = uuid && recordOf(world, dreamer, uuid);
  if (!own || own.wondersAtDreams || Object.values(own.dreams).some(({ date }) => same(date, todayIn(world))))
    return [];
  const move = user.isGM ? "dream" : "wonder";
  const label = phrase(`dreams.followUp.${move}`, { name });
  return [{ id: `${uuid} ${occasion}`, label, offers: [offerOn(viewer, dreamer, uuid, move)] }];
}

const dreamsFor = (viewer: Viewer, nights: Outcome[]) => nights.flatMap((each) => dreamFor(viewer, each));

export const dreams = defineSubsystem({
  id: ID,
  order: 60,
  group: "road",
  icon: "cloud-moon",
  procedures: [dreamer, dreamTable.record, readingTable.record, prompts.record],
  acts: {
    dream: (client) =>
      mineIn(client).map((uuid) => offerOn(client, dreamer, uuid, client.user.isGM ? "dream" : "wonder")),
  },
  followUps: { rested: dreamsFor, camped: dreamsFor, prayed: dreamsFor },
  screen: castScreen({ width: 820, height: 660 }, dreamer, "dreams"),
});
