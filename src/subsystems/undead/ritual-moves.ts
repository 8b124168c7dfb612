import { entryAt, isGM, keySchema, movesOf, NO_PAYLOAD, phrase, refuse, v, type Turn } from "../../sdk";
import { entryMoves, name, toggle, whole, wholeNumber } from "../../sdk/forms";
import { isSameText, onePerson, personNamed } from "../../sdk/people";
import { nightsAgo } from "../../sdk/time";
import { addSoul, onSoul, soulFor } from "./grave-moves";
import { caulNightsLeft, disinter, isDead, spookinessOf } from "./souls";
import { riteForm, riteSchema, type Graveyard, type Rite, type Ritual, type Soul } from "./state";

const move = movesOf<Graveyard>();

const onRite = entryMoves("rite", (state: Graveyard) =>
  Object.fromEntries(Object.values(state.souls).flatMap(({ rites }) => Object.entries(rites))),
);

export const RITUAL_FORMS = {
  turret: v.object({ performer: name(), century: toggle(), unread: toggle() }),
  voice: v.object({ performer: name(), tongueGiven: toggle() }),
  stallion: v.object({ performer: name(), blood: toggle(), unapproved: toggle() }),
  caul: v.object({ performer: name(), dressed: toggle(), twin: toggle(), caulNights: whole(0, 1_000_000, 0) }),
};

function hasRite(soul: Soul, ritual: Ritual): boolean {
  return Object.values(soul.rites).some((rite) => rite.ritual === ritual);
}

/** Whom each ritual can be worked on. Bones that were burnt to smoke are good for nothing more. */
export function suits(ritual: Ritual, soul: Soul): boolean {
  const needsGrave = ritual === "turret" || ritual === "voice";
  return isDead(soul) && !hasRite(soul, "turret") && (soul.buried || !needsGrave);
}

function subjectOf({ state }: Turn<Graveyard>, ritual: Ritual, id: string): Soul {
  const soul = entryAt(state.souls, id) ?? refuse("undead.refused.noSoul");
  return suits(ritual, soul)
    ? soul
    : refuse("undead.refused.unsuited", { name: soul.name, needs: phrase(`undead.ritual.${ritual}.needs`) });
}

function mustHold(conditions: Record<string, boolean>): void {
  const unmet = Object.keys(conditions).filter((key) => !conditions[key]);
  if (unmet.length > 0)
    refuse("undead.refused.conditions", { conditions: unmet.map((key) => phrase(`undead.field.${key}`)) });
}

/** Finds or records whoever works a ritual, which will tell on them when they die. */
function necromancer(turn: Turn<Graveyard>, typed: string, place: string | null): [string, Soul] {
  const { name } = onePerson(turn, { name: typed, uuid: null }, Object.values(turn.state.souls));
  const person = personNamed(turn, { name, uuid: null });
  const namesakes = Object.entries(turn.state.souls).filter(([, soul]) => isSameText(soul.name, name));
  const known = soulFor(turn.state, person.uuid) ?? namesakes.find(([, soul]) => soul.living) ?? namesakes[0];
  const [id, soul] = known ?? addSoul(turn, person, place, true);
  Object.assign(soul, { knewRituals: true, performedRitual: true }, soul.living ? { place } : {});
  return [id, soul];
}

function addRite({ newId }: Turn<Graveyard>, soul: Soul, rite: Pick<Rite, "ritual" | "amount" | "performer">): void {
  soul.rites[newId()] = v.parse(riteSchema, rite);
}

/** One d6, less one, however many of the dead it touches. */
async function work(turn: Turn<Graveyard>, ritual: Ritual, performer: string, dead: readonly Soul[]): Promise<void> {
  const [id, { name }] = necromancer(turn, performer, dead[0]?.place ?? null);
  const [die = 1] = await turn.dice.roll(1, 6);
  for (const soul of dead) addRite(turn, soul, { ritual, amount: die, performer: { soul: id, name } });
  const names = dead.map((soul) => soul.name);
  turn.log("undead.log.ritual", { name, ritual: phrase(`undead.ritual.${ritual}.name`), names, die, shift: die - 1 });
}

export const ritualMoves = {
  turret: move({
    payload: v.object({ ...RITUAL_FORMS.turret.entries, soul: keySchema }),
    may: isGM,
    async make(turn, { soul: id, performer, century, unread }) {
      const soul = subjectOf(turn, "turret", id);
      mustHold({ century, unread });
      await work(turn, "turret", performer, [soul]);
      soul.form = "smoke";
      disinter(soul);
    },
  }),

  voice: move({
    payload: v.object({ ...RITUAL_FORMS.voice.entries, soul: keySchema }),
    may: isGM,
    make(turn, { soul: id, performer, tongueGiven }) {
      const soul = subjectOf(turn, "voice", id);
      mustHold({ tongueGiven });
      return work(turn, "voice", performer, [soul]);
    },
  }),

  stallion: move({
    payload: v.object({ ...RITUAL_FORMS.stallion.entries, souls: v.pipe(v.array(keySchema), v.minLength(1)) }),
    may: isGM,
    make(turn, { souls, performer, blood, unapproved }) {
      const dead = [...new Set(souls)].map((id) => subjectOf(turn, "stallion", id));
      mustHold({ blood, unapproved });
      return work(turn, "stallion", performer, dead);
    },
  }),

  caul: move({
    payload: v.object({ ...RITUAL_FORMS.caul.entries, soul: keySchema }),
    may: isGM,
    make(turn, { soul: id, performer, dressed, twin, caulNights }) {
      const corpse = subjectOf(turn, "caul", id);
      mustHold({ dressed });
      const [, sister] = necromancer(turn, performer, corpse.place);
      if (!sister.living) refuse("undead.refused.notLiving", { name: sister.name });
      sister.caul = { corpse: id, twin, since: nightsAgo(turn.world.clock(), caulNights) };
      turn.log("undead.log.caulBegun", { name: sister.name, corpse: corpse.name });
    },
  }),

  breakCaul: onSoul(
    NO_PAYLOAD,
    (scope, soul) => isGM(scope) && soul.caul !== null,
    (soul, _, { log }) => {
      soul.caul = null;
      log("undead.log.caulBroken", { name: soul.name });
    },
  ),

  die: onSoul(
    NO_PAYLOAD,
    (scope, soul) => isGM(scope) && soul.living,
    (soul, _, turn) => {
      const { caul } = soul;
      const clock = turn.world.clock();
      const corpse = caul && caulNightsLeft(caul.since, clock) === 0 ? turn.state.souls[caul.corpse] : undefined;
      Object.assign(soul, { living: false, caul: null });
      if (!caul || !corpse) return turn.log("undead.log.died", { name: soul.name });
      const amount = spookinessOf(soul, clock).total + (caul.twin ? 1 : 0);
      addRite(turn, corpse, { ritual: "caul", amount, performer: { soul: turn.subject, name: soul.name } });
      soul.passedInto = corpse.name;
      turn.log("undead.log.passedInto", { name: soul.name, corpse: corpse.name });
    },
  ),

  revive: onSoul(
    NO_PAYLOAD,
    (scope, soul) => isGM(scope) && !soul.living,
    (soul, _, { state, subject, log }) => {
      Object.assign(soul, { living: true, passedInto: "" });
      // What the Caul-Sister carried into another's corpse comes back with her.
      for (const { rites } of Object.values(state.souls))
        for (const [id, { ritual, performer }] of Object.entries(rites))
          if (ritual === "caul" && performer.soul === subject) delete rites[id];
      log("undead.log.revived", { name: soul.name });
    },
  ),

  editRite: onRite(
    v.partial(v.object({ ...riteForm.entries, amount: wholeNumber(-999, 999) })),
    isGM,
    (rite, changes, { log }) => {
      Object.assign(rite, changes, changes.amount === undefined ? {} : { byGm: true });
      log("undead.log.riteChanged", { ritual: phrase(`undead.ritual.${rite.ritual}.name`) });
    },
  ),

  liftRite: onRite(NO_PAYLOAD, isGM, (rite, _, { state, subject, log }) => {
    for (const { rites } of Object.values(state.souls)) delete rites[subject];
    const sister = rite.ritual === "caul" ? entryAt(state.souls, rite.performer.soul) : undefined;
    if (sister) sister.passedInto = "";
    log("undead.log.riteLifted", { ritual: phrase(`undead.ritual.${rite.ritual}.name`) });
  }),
};
