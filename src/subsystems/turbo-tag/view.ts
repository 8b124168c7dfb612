import { phrase, type ViewScope, type Word } from "../../sdk";
import { combatView, isIn, opponentsOf, resolveMark } from "../../sdk/combat";
import { percentView } from "../../sdk/dice";
import { inOrder, numberControl } from "../../sdk/forms";
import { personView, usersFor } from "../../sdk/people";
import { bonusOf, chanceToLead } from "./checks";
import { called, quarryOf } from "./countdown";
import { kit } from "./kit";
import type { TagMove } from "./moves";
import { boostsOf, step } from "./moves";
import { ID, type Tag, type Tagger } from "./state";

function choiceView(scope: ViewScope<Tag, TagMove>, seat: string) {
  const { user, state, offer } = scope;
  const tagger = state.fighters[seat];
  if (!tagger) return {};
  const bonus = (each: Tagger) => bonusOf(state.options.version, each).total;
  const send = offer("boost", seat);
  const choices = boostsOf(scope, tagger).map(({ boost, slots }) => ({
    value: String(boost),
    label: slots ? phrase("turbo-tag.slots", { slots }) : phrase("turbo-tag.dice", { count: boost }),
  }));
  const lead = () =>
    chanceToLead(
      state.options.version,
      bonus(tagger),
      opponentsOf(state, tagger).map(([, each]) => bonus(each)),
    );
  return {
    odds: (tagger.isPc || !user.isGM) && percentView(phrase("turbo-tag.lead"), lead(), "good", "bolt"),
    boost:
      send &&
      numberControl(
        ID,
        "boost",
        [{ value: "0", label: phrase("turbo-tag.noBoost") }, ...choices],
        String(tagger.boost ?? 0),
        send,
      ),
  };
}

/** The checks from the top down, with those on one number together. */
function ladderView({ world, state, ended }: ViewScope<Tag, TagMove>) {
  const rolled = inOrder(state.fighters).flatMap(([, tagger]) => (tagger.check ? [{ tagger, ...tagger.check }] : []));
  const now = called(state)[0]?.[1].check?.total;
  return [...new Set(rolled.map(({ total }) => total))]
    .sort((a, b) => b - a)
    .map((number) => ({
      number,
      isNow: number === now && !state.ending && !ended,
      faces: rolled.flatMap(({ tagger, total, dice, bonus }) => {
        const working = phrase(`turbo-tag.working.${state.options.version === "exalted" ? "pool" : "sum"}`, {
          name: tagger.name,
          dice,
          bonus,
        });
        return total === number ? [{ person: personView(world, tagger), isOut: !isIn(tagger), working }] : [];
      }),
    }));
}

/** Whom this user chooses for now, if anyone. */
function ownTurn({ world, user, state, offer }: ViewScope<Tag, TagMove>): [string, Tagger] | undefined {
  const choosing = called(state).filter(([seat]) => offer("forgo", seat));
  // A GM chooses for the NPCs before standing in for any player.
  return choosing.find(([, each]) => usersFor(world, each).some(({ id }) => id === user.id)) ?? choosing[0];
}

export function tagAdvice(scope: ViewScope<Tag, TagMove>): Word {
  if (!scope.state.isCounting) return step.advice(scope, phrase("turbo-tag.advice.choose"));
  const [, actor] = ownTurn(scope) ?? [];
  if (!actor) return phrase("turbo-tag.advice.watch");
  return phrase(quarryOf(scope.state, actor).length > 0 ? "turbo-tag.advice.down" : "turbo-tag.advice.nobody");
}

const signed = (bonus: number): Word => (bonus < 0 ? bonus : phrase("turbo-tag.plus", { bonus }));

export function tagView(scope: ViewScope<Tag, TagMove>) {
  const { world, state, offer } = scope;
  const [seat, actor] = ownTurn(scope) ?? [];
  const quarry = actor ? quarryOf(state, actor).map(([key]) => key) : [];
  return {
    ...combatView(kit, scope, (key, tagger: Tagger) => ({
      figure: state.isCounting ? tagger.check?.total : signed(bonusOf(state.options.version, tagger).total),
      isActive: called(state).some(([each]) => each === key),
      marks: [resolveMark(tagger), tagger.deed && { icon: "check", label: phrase("turbo-tag.hasChosen") }],
      pick: quarry.includes(key) && {
        send: offer("down", seat, { target: key }),
        label: phrase("turbo-tag.down", { name: tagger.name }),
      },
    })),

    figureMeans: phrase(
      `turbo-tag.figureMeans.${state.isCounting ? "roll" : state.options.version === "exalted" ? "pool" : "bonus"}`,
    ),
    ladder: ladderView(scope),
    // NPCs who choose for themselves can play a whole round within the move that rolls it.
    lastRolled: state.isCounting ? state.round : state.round - 1,
    isCalling: state.isCounting && !state.ending && !scope.ended,
    resolve: step.view(scope, (key) => choiceView(scope, key)),
    turn: actor && {
      person: personView(world, actor),
      hasQuarry: quarry.length > 0,
      flee: offer("forgo", seat, { deed: "flee" }),
      other: offer("forgo", seat, { deed: "other" }),
    },
  };
}
