import { defineRecord, phrase, type MoveName, type ViewScope, type Word } from "../../sdk";
import { isFighting } from "../../sdk/combat";
import { chance, diceSum, oddsView } from "../../sdk/dice";
import { controls, listControl } from "../../sdk/forms";
import { actorView, ownName } from "../../sdk/people";
import { daysInMoon, nightsSince } from "../../sdk/time";
import { loreOf } from "./lore";
import { outcomesOf } from "./outcomes";
import { recoveryMoves } from "./recovery";
import { ID, viceHours, restsWell } from "./rules";
import {
  bodySchema,
  cleanlinessForm,
  COMFORTS,
  isClean,
  isDeeplyUnclean,
  isPlaceClean,
  isSmokeStained,
  isUnder,
  lodgingForm,
  suppliesForm,
  vigorForm,
  type Body,
} from "./state";
import { bingeToday, hourOf, indulgenceForm, viceMoves, vicesIn } from "./vices";

const MOST_PIPS = 30;
const VICE_ICONS: Record<string, string> = {
  alcohol: "wine-bottle",
  gambling: "coins",
  opium: "cloud",
  religion: "hands-praying",
  tea: "mug-hot",
};

function restView({ world, target, state, offer }: ViewScope<Body, BodyMove>) {
  const send = offer("lodge");
  if (!send) return undefined;
  const isWell = restsWell({ sleeper: isClean(world, target.uuid, state), place: isPlaceClean(world, state) });
  const totals = diceSum(COMFORTS.filter((comfort) => state.lodging[comfort]).length, 6);
  const vigor = state.vigor ?? 0;
  const fields = controls(ID, lodgingForm, state.lodging, send);
  const places = [
    ...["", "unclean"].map((value) => ({
      value,
      label: phrase(value ? "vigor.somewhereUnclean" : "vigor.somewhereClean"),
    })),
    ...Object.entries(loreOf(world).restingPlaces).map(([value, { name }]) => ({ value, label: name })),
  ];
  return {
    comforts: COMFORTS.map((comfort) => fields[comfort]),
    place: listControl(ID, "place", places, state.lodging.place, send),
    isPlaceUnclean: !isPlaceClean(world, state),
    odds: isWell
      ? oddsView(
          phrase("vigor.odds.gain"),
          chance(totals, (total) => total > vigor),
          "good",
          "bed",
        )
      : oddsView(
          phrase("vigor.odds.lose"),
          chance(totals, (total) => total < vigor),
          "bad",
          "bed",
        ),
    send: offer("rest"),
  };
}

function vicesView({ world, state, offer }: ViewScope<Body, BodyMove>) {
  const today = bingeToday(state, world.clock());
  const hours = viceHours(today.length + 1);
  const fields = controls(ID, indulgenceForm);
  const asked: Record<string, unknown> = { gambling: fields.ante, religion: fields.isSincere, tea: fields.isDecorous };
  return (
    offer("indulge") && {
      hours,
      odds: oddsView(
        phrase("vigor.odds.gain"),
        chance(diceSum(3, 6), (total) => total > (state.vigor ?? 0)),
        "good",
        "dice",
      ),
      list: vicesIn(world).map((vice) => ({
        ...vice,
        icon: VICE_ICONS[vice.id] ?? "star",
        field: asked[vice.id],
        send: hours && !today.includes(vice.id) && offer("indulge", "", { vice: vice.id }),
      })),
    }
  );
}

function holdsView({ world, state, offer }: ViewScope<Body, BodyMove>) {
  const clock = world.clock();
  return vicesIn(world).flatMap(({ id, name, consequence }) => {
    if (!isUnder(state, id, clock)) return [];
    const left = (state.vices.until[id] ?? 0) - clock.now;
    const isShort = left < 2 * clock.secondsPerDay;
    const count = Math.ceil(left / (isShort ? hourOf(clock) : clock.secondsPerDay));
    const acts = {
      transgress: id === "religion" && offer("transgress"),
      faint: id === "tea" && offer("faint"),
      release: offer("release", id),
    };
    return [
      {
        name,
        consequence,
        icon: VICE_ICONS[id] ?? "star",
        left: phrase(isShort ? "vigor.hoursLeft" : "vigor.daysLeft", { vice: name, count }),
        ...acts,
      },
    ];
  });
}

function view(scope: ViewScope<Body, BodyMove>) {
  const { world, target, state, offer } = scope;
  const { vigor, cleanliness, vices } = state;
  const clock = world.clock();
  const [set, supply, setCleanliness] = [offer("set"), offer("supply"), offer("setCleanliness")];
  const isStained = isSmokeStained(state, clock);
  const isSmoker = vices.smoking && !isStained && nightsSince(clock, vices.smoking.last) <= clock.daysPerWeek;
  return {
    person: actorView(world, target.uuid),
    vigor,
    isRolled: vigor !== null,
    isAtMercy: vigor !== null && vigor <= 0,
    pips: Array.from({ length: Math.min(Math.max(vigor ?? 0, 0), MOST_PIPS) }, () => true),
    roll: offer("roll"),
    last: state.lastRecovery,
    isClean: isClean(world, target.uuid, state),
    isDeeplyUnclean: isDeeplyUnclean(world, target.uuid, state),
    wash: { isUnwashed: cleanliness.isUnwashed, send: offer("wash", "", { isUnwashed: !cleanliness.isUnwashed }) },
    isStained,
    habit:
      isSmoker &&
      phrase("vigor.habit", { count: Math.max(1, daysInMoon(clock) - nightsSince(clock, vices.smoking?.since ?? 0)) }),
    air: offer("air"),
    stupor: vices.isInStupor && { nurse: offer("nurse") },
    holds: holdsView(scope),
    conditions: state.afflictions?.map((each, index) => ({ ...each, relieve: offer("relieve", "", { index }) })),
    isFighting: isFighting(world, target.uuid, ID),
    rest: restView(scope),
    drink: offer("drink"),
    smoke: offer("smoke"),
    supplies: supply && controls(ID, suppliesForm, state.supplies, supply),
    vices: vicesView(scope),
    gm: set && {
      ...controls(ID, vigorForm, state, set),
      ...controls(ID, cleanlinessForm, cleanliness, setCleanliness),
    },
  };
}

function advice({ world, target, state, offer }: ViewScope<Body, BodyMove>): Word {
  if (offer("roll")) return phrase("vigor.advice.roll");
  if (state.vigor === null || !offer("lodge")) return phrase("vigor.advice.others");
  if (state.vices.isInStupor) return phrase("vigor.advice.stupor");
  if (isFighting(world, target.uuid, ID)) return phrase("vigor.advice.inFight");
  if (isClean(world, target.uuid, state)) return phrase("vigor.advice.recover");
  const isLasting = isDeeplyUnclean(world, target.uuid, state) || isSmokeStained(state, world.clock());
  return phrase(isLasting ? "vigor.advice.unclean" : "vigor.advice.wash");
}

type BodyMove = MoveName<typeof recoveryMoves | typeof viceMoves>;

export const body = defineRecord({
  id: "body",
  subsystem: ID,
  outcomes: outcomesOf,
  home: "actor",
  format: 2,
  schema: bodySchema,
  moves: { ...recoveryMoves, ...viceMoves },
  title: (scope) => phrase("vigor.of", { name: ownName(scope) }),
  advice,
  view,
});
