import { attempt, entryAt, load, phrase, type Phrase, type ViewScope } from "../../sdk";
import { controls, listControl, tallyView } from "../../sdk/forms";
import { knownView } from "../../sdk/people";
import { deadlineView } from "../../sdk/time";
import { sanctityNow } from "./encounter";
import { soulForm } from "./grave-moves";
import type { GraveyardMove } from "./graveyard";
import { STIRRING_ICONS } from "./haunt-view";
import { haunting } from "./haunting";
import { spookyFactors } from "./house-rules";
import { holds, stirring, yearAndANight } from "./rules";
import { caulNightsLeft, isDead, isHonoured, mastersOf, nightsOffered, spookinessOf } from "./souls";
import { ID, lifeForm, riteForm, type Graveyard, type Rite, type Soul } from "./state";

/** The Voice is resisted by the sanctity of wherever the singer is. */
function voiceStatus({ world, state }: ViewScope<Graveyard, GraveyardMove>, soul: Soul, rite: Rite): Phrase {
  const { name } = rite.performer;
  if (!holds(rite)) return phrase("undead.voice.silent");
  const where = entryAt(state.souls, rite.performer.soul)?.place;
  const place = where ? entryAt(state.places, where) : undefined;
  if (!where || !place) return phrase("undead.voice.nowhere", { name });
  const holy = sanctityNow(world, where, place).total;
  return phrase(`undead.voice.${stirring(spookinessOf(soul, world.clock()).total, holy)}`, {
    name,
    place: place.name,
    holy,
  });
}

function riteStatus(scope: ViewScope<Graveyard, GraveyardMove>, soul: Soul, rite: Rite): Phrase {
  if (rite.ritual === "voice") return voiceStatus(scope, soul, rite);
  if (rite.ritual !== "stallion") return phrase(`undead.ritual.${rite.ritual}.done`, { name: rite.performer.name });
  if (rite.master) return phrase("undead.stallion.obeys", { names: [rite.master], count: 1 });
  const masters = mastersOf(scope.state, soul.place, scope.world.clock());
  if (masters.length === 1 && masters[0] === soul) return phrase("undead.stallion.leads");
  return phrase("undead.stallion.obeys", { names: masters.map(({ name }) => name), count: masters.length });
}

/** The dead who speak through this singer, wherever their graves are. */
function voicesOf(scope: ViewScope<Graveyard, GraveyardMove>, singer: string): Phrase[] {
  return Object.values(scope.state.souls).flatMap((soul) =>
    Object.values(soul.rites)
      .filter((rite) => rite.ritual === "voice" && rite.performer.soul === singer)
      .map((rite) => phrase("undead.voice.of", { name: soul.name, status: voiceStatus(scope, soul, rite) })),
  );
}

function riteView(scope: ViewScope<Graveyard, GraveyardMove>, soul: Soul, id: string, rite: Rite) {
  const { tongue, inGrave, master } = controls(ID, riteForm, rite, scope.offer("editRite", id));
  return {
    id,
    name: phrase(`undead.ritual.${rite.ritual}.name`),
    die: rite.ritual !== "caul" && rite.amount,
    status: riteStatus(scope, soul, rite),
    byGm: rite.byGm || rite.master !== "",
    amount: {
      kind: "number",
      name: "amount",
      label: phrase(rite.ritual === "caul" ? "undead.spookiness" : "undead.field.amount"),
      value: rite.amount,
      send: scope.offer("editRite", id),
    },
    fields: { turret: [], caul: [], voice: [tongue, inGrave], stallion: [master] }[rite.ritual],
    lift: scope.offer("liftRite", id),
  };
}

function caulView({ world, state, offer }: ViewScope<Graveyard, GraveyardMove>, id: string, { caul }: Soul) {
  if (!caul) return undefined;
  const count = caulNightsLeft(caul.since, world.clock());
  const corpse = state.souls[caul.corpse]?.name ?? "";
  const label = phrase(count === 0 ? "undead.caul.ready" : "undead.caul.waiting", { count, corpse });
  return {
    corpse,
    isReady: count === 0,
    deadline: deadlineView(label, count, yearAndANight(world.clock())),
    stop: offer("breakCaul", id),
  };
}

/** One row of the GM's list. `holy` is the sanctity where they lie, if they lie anywhere. */
export function soulView(scope: ViewScope<Graveyard, GraveyardMove>, id: string, soul: Soul, holy: number | undefined) {
  const { world, state, offer } = scope;
  const { uuid } = soul;
  const clock = world.clock();
  const edit = offer("editSoul", id);
  const counted = spookinessOf(soul, clock);
  const values = { ...soul, honoured: isHonoured(soul, clock), nights: nightsOffered(soul, clock) };
  const fields = controls(ID, soulForm, values, edit);
  const stirs = isDead(soul) && holy !== undefined ? stirring(counted.total, holy) : undefined;
  const places = Object.entries(state.places).map(([value, { name }]) => ({ value, label: name }));
  return {
    id,
    person: knownView(world, soul),
    problem: uuid !== null && world.actor(uuid) ? attempt(() => load(world, haunting, uuid)).problem : undefined,
    stirs: stirs && { state: stirs, icon: STIRRING_ICONS[stirs], margin: counted.total - (holy ?? 0) },
    living: soul.living,
    passedInto: soul.passedInto,
    spookiness: tallyView(phrase(soul.living ? "undead.spookinessOnDeath" : "undead.spookiness"), counted, edit),
    own: spookyFactors.view(world, soul.own, edit),
    facts: [...Object.keys(lifeForm.entries), "honoured"].map((key) => fields[key]),
    fields: [
      ...(uuid === null ? [fields.name] : []),
      listControl(ID, "place", [...places, { value: "", label: phrase("undead.elsewhere") }], soul.place ?? "", edit),
      ...(soul.living ? [] : [fields.form, fields.request]),
      ...(soul.living || soul.request === "none" ? [] : [fields.nights]),
    ],
    rites: Object.entries(soul.rites).map(([riteId, rite]) => riteView(scope, soul, riteId, rite)),
    voices: voicesOf(scope, id),
    caul: caulView(scope, id, soul),
    link: offer("linkSoul", id),
    unlink: uuid === null ? undefined : offer("linkSoul", id, { uuid: null }),
    die: offer("die", id),
    revive: offer("revive", id),
    remove: offer("removeSoul", id),
  };
}
