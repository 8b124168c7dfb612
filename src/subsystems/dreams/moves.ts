import {
  inSecret,
  isGM,
  LIMITS,
  movesOf,
  NO_PAYLOAD,
  phrase,
  refuse,
  v,
  valueAt,
  type Scope,
  type Tools,
  type Turn,
  type Word,
} from "../../sdk";
import { addEntry, entryMoves, line, nextSerial, note, toggle } from "../../sdk/forms";
import {
  isOwner,
  isSamePerson,
  isSameText,
  onePerson,
  ownName,
  partyOf,
  personFrom,
  personNamed,
  playersOf,
  whoEntries,
} from "../../sdk/people";
import { todayIn } from "../../sdk/time";
import {
  answerForm,
  bonusForm,
  CUES,
  DETAILS,
  hideTruth,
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
  type Truth,
} from "./state";
import { dreamTable, prompts, readingTable, upTo } from "./tables";

const DETAILS_SUGGESTED = 3;
const MOST_QUESTIONS = 12;

const move = movesOf<Dreamer>();
const onDream = entryMoves("dream", (dreamer: Dreamer) => dreamer.dreams);

/** For lists inside dreams, whose entries' ids are unique across them. */
function within<Entry>(listOf: (dream: Dream) => Record<string, Entry>) {
  return entryMoves("interpretation", ({ dreams }: Dreamer) =>
    Object.fromEntries(Object.values(dreams).flatMap((dream) => Object.entries(listOf(dream)))),
  );
}
const onQuestion = within((dream) => dream.questions);
const onInterpretation = within((dream) => dream.interpretations);

const isUntold = (scope: Scope<Dreamer>, dream: Dream) => isGM(scope) && !dream.text;

function bonusesOf(tools: Tools, uuid: string | null) {
  const box = uuid && valueAt(tools.world.flags(uuid), ["dreamBonuses"]);
  // Bonuses under a forgotten passphrase must not stop the dreams.
  return secretBonuses.peek(tools, typeof box === "string" ? box : undefined) ?? v.getDefaults(bonusForm);
}

/** One that this dreamer has not been asked, while any is left. */
async function freshCue(turn: Turn<Dreamer>): Promise<Word> {
  const { world, state, dice } = turn;
  const questions = Object.values(state.dreams).flatMap((dream) => Object.values(dream.questions));
  if (prompts.isOwn(world, "cue")) {
    const asked = questions.map(({ question }) => question);
    return (await prompts.draw(turn, "cue", asked)) ?? dice.pick(prompts.rows(world, "cue"));
  }
  const recent = questions.slice(1 - CUES).map(({ question }) => valueAt(question, ["key"]));
  return phrase(
    await dice.pick(upTo(CUES).flatMap((n) => (recent.includes(`dreams.cue.${n}`) ? [] : `dreams.cue.${n}`))),
  );
}

async function oddDetails(turn: Turn<Dreamer>): Promise<Truth["details"]> {
  const details: Truth["details"] = [];
  for (let count = 0; count < DETAILS_SUGGESTED; count++) {
    const next = prompts.isOwn(turn.world, "detail")
      ? await prompts.draw(turn, "detail", details)
      : await turn.dice.pick(upTo(DETAILS).filter((each) => !details.includes(each)));
    if (next !== undefined) details.push(next);
  }
  return details;
}

function mustSay(text: string): string {
  return text || refuse("dreams.refused.blank");
}

/** Every result takes the same moves, each of one write, and leaves a box of the same size. */
export const moves = {
  wonder: move({
    payload: v.object({ isCurious: toggle(true) }),
    may: isOwner,
    make(turn, { isCurious }) {
      turn.state.wondersAtDreams = isCurious;
      turn.log(isCurious ? "dreams.log.wonders" : "dreams.log.sleeps", { name: ownName(turn) });
      if (isCurious) turn.resurface();
    },
  }),

  dream: inSecret(
    move({
      payload: NO_PAYLOAD,
      may: isGM,
      async make(turn) {
        const { state, dice, world, target } = turn;
        const roll = { dice: await dice.roll(2, 6), bonus: bonusesOf(turn, target.uuid).dreaming };
        const [details, read] = [await oddDetails(turn), await dreamTable.read(turn, totalOf(roll))];
        const truth = hideTruth(turn, { ...roll, ...read, ...v.getDefaults(truthForm), details });
        const questions = { [turn.newId()]: { question: await freshCue(turn), answer: "" } };
        const dream = { date: todayIn(world), truth, questions, text: "", thoughts: "", interpretations: {} };
        addEntry(turn, state.dreams, { ...dream, serial: nextSerial(state.dreams) }, LIMITS.bonds);
        state.wondersAtDreams = false;
        turn.log("dreams.log.dreamt", { name: ownName(turn) });
        turn.resurface();
      },
    }),
  ),

  /** With no question, one of ours. */
  ask: onDream(v.object({ question: line() }), isUntold, async (dream, { question }, turn) => {
    addEntry(turn, dream.questions, { question: question || (await freshCue(turn)), answer: "" }, MOST_QUESTIONS);
    turn.log("dreams.log.asked", { name: ownName(turn) });
  }),

  answer: onQuestion(answerForm, isOwner, (question, { answer }, turn) => {
    question.answer = answer;
    turn.log("dreams.log.answered", { name: ownName(turn) });
  }),

  tell: inSecret(
    onDream(
      v.object({ ...tellingForm.entries, ...v.partial(truthForm).entries }),
      isGM,
      (dream, { text, ...truth }, turn) => {
        if (!dream.text) turn.resurface();
        dream.text = mustSay(text);
        dream.truth = hideTruth(turn, { ...secretTruth.read(turn, dream.truth), ...truth });
        turn.log("dreams.log.told", { name: ownName(turn) });
      },
    ),
  ),

  reflect: onDream(thoughtsForm, isOwner, (dream, { thoughts }, turn) => {
    dream.thoughts = thoughts;
    turn.log("dreams.log.reflected", { name: ownName(turn) });
  }),

  share: onDream(
    v.object(whoEntries),
    (scope, { text }) => isOwner(scope) && text !== "",
    (dream, who, turn) => {
      // The table knows its own party, also those of it whom nobody plays.
      const isInParty = partyOf(turn.world).some(({ uuid }) => uuid !== null && uuid === who.uuid);
      const person = isInParty ? personFrom(turn.world, who) : personNamed(turn, onePerson(turn, who));
      if (person.uuid === turn.target.uuid || isSameText(person.name, ownName(turn))) refuse("dreams.refused.ownDream");
      const others = Object.values(dream.interpretations);
      if (others.some((each) => isSamePerson(each, person)))
        refuse("dreams.refused.triedAlready", { name: person.name });
      addEntry(turn, dream.interpretations, { ...person, verdict: null, conclusion: "" });
      turn.log("dreams.log.shared", { name: ownName(turn), other: person.name });
      // Their player is now among those who may see it.
      if (playersOf(turn.world, person).length > 0) turn.resurface();
    },
  ),

  interpret: inSecret(
    onInterpretation(
      NO_PAYLOAD,
      (scope, entry) => isGM(scope) && entry.verdict === null,
      async (interpretation, _, turn) => {
        // A name that a player typed is not linked to an NPC, but that NPC's bonus still counts.
        const uuid = interpretation.uuid ?? personNamed(turn, interpretation).uuid;
        const roll = { dice: await turn.dice.roll(2, 6), bonus: bonusesOf(turn, uuid).interpreting };
        const read = await readingTable.read(turn, totalOf(roll));
        interpretation.verdict = secretVerdict.hide(turn, { ...roll, ...read, reading: "rolled" });
        turn.log("dreams.log.pondered", { name: interpretation.name });
      },
    ),
  ),

  conclude: inSecret(
    onInterpretation(
      v.object({ conclusion: note(), ...v.partial(verdictForm).entries }),
      (scope, entry) => isGM(scope) && entry.verdict !== null,
      (interpretation, { conclusion, ...ruling }, turn) => {
        if (!interpretation.conclusion) turn.resurface();
        const verdict = secretVerdict.read(turn, interpretation.verdict ?? "");
        interpretation.conclusion = mustSay(conclusion);
        interpretation.verdict = secretVerdict.hide(turn, { ...verdict, ...ruling });
        turn.log("dreams.log.concluded", { name: interpretation.name });
      },
    ),
  ),

  setBonuses: inSecret(
    move({
      payload: v.object({ ...v.partial(bonusForm).entries, isAfresh: toggle() }),
      may: isGM,
      make(turn, { isAfresh, ...bonuses }) {
        const box = turn.state.dreamBonuses;
        const before = box && !isAfresh ? secretBonuses.read(turn, box) : v.getDefaults(bonusForm);
        turn.state.dreamBonuses = secretBonuses.hide(turn, { ...before, ...bonuses });
        turn.log("dreams.log.considered", { name: ownName(turn) });
      },
    }),
  ),

  forget: onDream(NO_PAYLOAD, isGM, (_, __, turn) => {
    delete turn.state.dreams[turn.subject];
    turn.log("dreams.log.forgotten", { name: ownName(turn) });
  }),
};
