import { phrase, type Turn } from "../../sdk";
import { isAutomatic, isDecided, isPlayed, opponentsOf, putOut, remember, standing, traitsIn } from "../../sdk/combat";
import { bonusOf, rollCheck, slotsFor, teaches } from "./checks";
import { ID, traitsForm, type Tag, type Tagger } from "./state";

export async function rollRound(turn: Turn<Tag>): Promise<void> {
  const { world, state, dice, log } = turn;
  const { version } = state.options;
  for (const tagger of Object.values(state.fighters)) tagger.check = tagger.deed = undefined;
  for (const [, tagger] of standing(state)) {
    const { uuid, name, boost = 0 } = tagger;
    const known = uuid ? world.facts(uuid).spellSlots : undefined;
    if (version === "5e" && boost > 0 && uuid && known) {
      const slots = slotsFor(known, boost);
      if (slots.length === 0) tagger.boost = undefined;
      else if (turn.onSheet(uuid, { kind: "spend", slots })) log("turbo-tag.log.spent", { name, slots });
    }
    tagger.check = { ...(await rollCheck(dice, version, bonusOf(version, tagger).total)), hasActed: false };
    tagger.boost = undefined;
  }
  state.isCounting = true;
  const checks = standing(state)
    .map(([, { name, check }]) => ({ name, total: check?.total ?? 0 }))
    .sort((a, b) => b.total - a.total);
  log("turbo-tag.log.checks", { round: state.round, checks: checks.map((each) => phrase("turbo-tag.check", each)) });
}

/** Those on the highest number that has yet to act. */
export function called(tag: Tag): [string, Tagger][] {
  const waiting = tag.isCounting ? standing(tag).filter(([, { check }]) => check && !check.hasActed) : [];
  const top = Math.max(...waiting.map(([, { check }]) => check?.total ?? 0));
  return waiting.filter(([, { check }]) => check?.total === top);
}

/** Whoever joined after the roll has no number, and is out of reach until the next. */
export function quarryOf(tag: Tag, tagger: Tagger): [string, Tagger][] {
  return opponentsOf(tag, tagger).filter(([, { check }]) => check && tagger.check && check.total <= tagger.check.total);
}

function learn(turn: Turn<Tag>, victor: Tagger): void {
  const { override, bonus } = traitsIn(traitsForm, victor);
  const raised = override === null ? { bonus: Math.min(bonus + 1, 99) } : { override: Math.min(override + 1, 999) };
  Object.assign(victor.traits, raised);
  turn.log("turbo-tag.log.learnt", { name: victor.name, bonus: (override ?? bonus) + 1 });
  Object.assign(victor.typed, raised);
  // One goblin's lesson is not every goblin's.
  if (victor.isPc) remember(turn, { subsystem: ID, traitsForm }, victor, raised);
}

/** Everyone on one number acts at once, so each is judged by how things stood before any did. */
function act(turn: Turn<Tag>, group: readonly Tagger[]): void {
  const { state, log } = turn;
  const { round } = state;
  const blows = group.flatMap((tagger) => {
    const { deed } = tagger;
    const [, target] = quarryOf(state, tagger).find(([seat]) => typeof deed === "object" && seat === deed.target) ?? [];
    const isLesson = target && teaches(traitsIn(traitsForm, tagger), traitsIn(traitsForm, target));
    return target ? [{ tagger, target, isLesson }] : [];
  });
  for (const tagger of group) {
    if (tagger.deed === "flee") {
      putOut(tagger, "fled", phrase("fray.fate.fled", { round }));
      log("fray.log.fled", { names: [tagger.name], count: 1 });
    }
    Object.assign(tagger.check ?? {}, { hasActed: true });
    tagger.deed = undefined;
  }
  for (const { tagger, target, isLesson } of blows) {
    putOut(target, "down", phrase("fray.fate.downedBy", { name: tagger.name, round }), tagger);
    log("turbo-tag.log.downs", { number: tagger.check?.total ?? 0, name: tagger.name, target: target.name });
    if (isLesson && state.options.version === "mosaic") learn(turn, tagger);
  }
  turn.nextStep();
}

/** Calls the numbers down until someone has a choice to make, or the round is over. */
export async function countDown(turn: Turn<Tag>): Promise<void> {
  const { state, dice } = turn;
  while (state.isCounting && !isDecided(turn)) {
    const group = called(state).map(([, tagger]) => tagger);
    for (const tagger of group.filter((each) => !each.deed && !isPlayed(turn.world, each))) {
      const quarry = quarryOf(state, tagger).map(([seat]) => seat);
      if (quarry.length === 0) tagger.deed = "other";
      else if (isAutomatic(turn, tagger)) tagger.deed = { target: await dice.pick(quarry) };
    }
    if (group.some(({ deed }) => !deed)) return;
    act(turn, group);
    if (group.length === 0) Object.assign(state, { isCounting: false, round: state.round + 1 });
  }
}
