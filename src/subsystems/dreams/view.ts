import { actsFor, phrase, type ViewScope, type World } from "../../sdk";
import { controls, inOrder } from "../../sdk/forms";
import { actorView, isOwner, knownView, partyOf } from "../../sdk/people";
import type { DreamerMove } from "./index";
import { kindOf } from "./rules";
import {
  answerForm,
  bonusForm,
  ID,
  kindIn,
  readingIn,
  secretBonuses,
  secretTruth,
  secretVerdict,
  tellingForm,
  thoughtsForm,
  totalOf,
  truthForm,
  verdictForm,
  type Dream,
  type Dreamer,
  type Interpretation,
  type Truth,
} from "./state";
import { dreamTable, readingTable } from "./tables";

const KIND_ICONS = {
  noise: "cloud",
  intrusion: "ghost",
  coded: "puzzle-piece",
  lie: "masks-theater",
  direct: "bullseye",
  vision: "eye",
};

function truthView(world: World, truth: Truth) {
  const [kind, total] = [kindIn(truth), totalOf(truth)];
  return {
    ...truth,
    kind,
    total,
    icon: KIND_ICONS[kind],
    own: (truth.kind === "rolled" && truth.drawn) || dreamTable.wording(world, kind),
    byGm: truth.kind !== "rolled",
    isOpenToIntrusion: kindOf(truth.as ?? total, true) === "intrusion",
    details: truth.details.map((each) => (typeof each === "string" ? each : phrase(`dreams.detail.${each}`))),
    fields: controls(ID, truthForm, truth),
  };
}

function interpretationView(
  scope: ViewScope<Dreamer, DreamerMove>,
  id: string,
  interpretation: Interpretation,
  truth?: Truth,
) {
  const verdict = secretVerdict.peek(scope, interpretation.verdict ?? undefined);
  return {
    id,
    person: knownView(scope.world, interpretation),
    conclusion: interpretation.conclusion,
    roll: truth && scope.offer("interpret", id),
    verdict: verdict &&
      truth && {
        ...verdict,
        total: totalOf(verdict),
        reading: readingIn(verdict, truth),
        own:
          (verdict.reading === "rolled" && verdict.drawn) ||
          readingTable.wording(scope.world, readingIn(verdict, truth)),
        byGm: verdict.reading !== "rolled",
        isOfLie: kindIn(truth) === "lie" && readingIn(verdict, truth) === "accurate",
        field: controls(ID, verdictForm, verdict).reading,
        conclude: scope.offer("conclude", id),
      },
  };
}

function sharingView({ world, target, offer }: ViewScope<Dreamer, DreamerMove>, id: string, dream: Dream) {
  const send = offer("share", id);
  const taken = [target.uuid, ...Object.values(dream.interpretations).map(({ uuid }) => uuid)];
  const others = partyOf(world).filter(({ uuid }) => !taken.includes(uuid));
  return (
    send && {
      send,
      others: others.map(({ uuid }) => ({ person: actorView(world, uuid), send: offer("share", id, { uuid }) })),
    }
  );
}

/** A dream is for its dreamer, the GM, and those with whom it was shared. The table can be shown the newest. */
function dreamView(scope: ViewScope<Dreamer, DreamerMove>, id: string, dream: Dream, isNewest: boolean) {
  const { world, user, offer } = scope;
  const isTheirs = isOwner(scope);
  const heard = Object.entries(dream.interpretations).filter(([, { uuid }]) => isTheirs || actsFor(world, user, uuid));
  if (!isTheirs && heard.length === 0 && !(scope.isShared && isNewest))
    return { id, date: dream.date, isPrivate: true };
  const truth = secretTruth.peek(scope, dream.truth);
  const reflect = dream.text && offer("reflect", id);
  return {
    id,
    date: dream.date,
    isPrivate: false,
    text: dream.text,
    questions: Object.entries(isTheirs ? dream.questions : {}).flatMap(([key, question]) => {
      const send = !dream.text && offer("answer", key);
      const field = send && controls(ID, answerForm, question, send).answer;
      return field || question.answer ? [{ ...question, id: key, field }] : [];
    }),
    ask: offer("ask", id),
    truth: truth && truthView(world, truth),
    isUnreadable: user.isGM && !truth,
    tell: truth && { send: offer("tell", id), field: controls(ID, tellingForm, dream).text },
    thoughts: reflect && (user.isGM ? undefined : controls(ID, thoughtsForm, dream, reflect).thoughts),
    thought: user.isGM && dream.thoughts,
    interpretations: heard.map(([key, each]) => interpretationView(scope, key, each, truth)),
    sharing: sharingView(scope, id, dream),
    forget: offer("forget", id),
  };
}

/** What on the sheet might make someone dreamy, or a good reader of dreams. The GM decides what it is worth. */
function hintsOf({ world, target }: ViewScope<Dreamer, DreamerMove>) {
  const { wisMod, intMod, classes = [] } = world.facts(target.uuid);
  const modifiers = Object.entries({ wisMod, intMod }).flatMap(([fact, value]) =>
    value === undefined ? [] : phrase(`dreams.hint.${fact}`, { value }),
  );
  return [...modifiers, ...classes];
}

function bonusesView(scope: ViewScope<Dreamer, DreamerMove>) {
  const send = scope.offer("setBonuses");
  const bonuses = secretBonuses.peek(scope, scope.state.dreamBonuses ?? undefined);
  const afresh = send && scope.state.dreamBonuses && !bonuses && { ...send, payload: { isAfresh: true } };
  return send && { afresh, fields: !afresh && controls(ID, bonusForm, bonuses, send), hints: hintsOf(scope) };
}

export function dreamerView(scope: ViewScope<Dreamer, DreamerMove>) {
  const { world, user, target, state, offer } = scope;
  const [newest, ...earlier] = inOrder(state.dreams)
    .reverse()
    .map(([id, dream], index) => dreamView(scope, id, dream, index === 0));
  return {
    person: actorView(world, target.uuid),
    // Under a question, a button that asks for another dream would pass for the one that answers.
    isForming: newest?.text === "",
    isCurious: state.wondersAtDreams,
    wonder: !user.isGM && !state.wondersAtDreams && offer("wonder"),
    decline: state.wondersAtDreams && offer("wonder", "", { isCurious: false }),
    dream: offer("dream"),
    newest,
    earlier: earlier.filter((dream) => !dream.isPrivate),
    bonuses: bonusesView(scope),
  };
}
