import {
  entryAt,
  isGM,
  keySchema,
  LIMITS,
  movesOf,
  NO_PAYLOAD,
  phrase,
  recordOf,
  refuse,
  uuidSchema,
  v,
  type Turn,
} from "../../sdk";
import { entryMoves, name, note, overrideField, ownTicks, toggle, whole } from "../../sdk/forms";
import { isUnique, numbered, personFrom, personNamed, spread, type Person } from "../../sdk/people";
import { nightsAgo } from "../../sdk/time";
import { parseNames } from "../../sdk/windows";
import { haunting } from "./haunting";
import { disinter, soulsIn } from "./souls";
import {
  lifeForm,
  placeForm,
  placeSchema,
  remainsForm,
  sceneSchema,
  soulSchema,
  type Graveyard,
  type Soul,
} from "./state";

const move = movesOf<Graveyard>();
const onPlace = entryMoves("place", (state: Graveyard) => state.places);
export const onSoul = entryMoves("soul", (state: Graveyard) => state.souls);

/** A place's id, or "" for none. */
const whereSchema = v.union([v.literal(""), keySchema]);

export const newSoulsForm = v.object({ names: note(), living: toggle() });

export const soulForm = v.object({
  name: name(),
  ...lifeForm.entries,
  ...remainsForm.entries,
  honoured: toggle(),
  own: ownTicks,
  nights: whole(0, 1_000_000, 0),
  override: overrideField(),
});

export const ratingForm = v.object({ ...lifeForm.entries, override: overrideField() });

function where({ state }: Turn<Graveyard>, place: string): string | null {
  if (place && !entryAt(state.places, place)) refuse("undead.refused.noPlace");
  return place || null;
}

export function soulFor(graveyard: Graveyard, uuid: string | null): [string, Soul] | undefined {
  return isUnique(uuid) ? Object.entries(graveyard.souls).find(([, soul]) => soul.uuid === uuid) : undefined;
}

/** Someone living, or not yet laid anywhere, is moved. One of the dead stays where they lie, and this place gets their like. */
export function addSoul(turn: Turn<Graveyard>, person: Person, place: string | null, living: boolean): [string, Soul] {
  const { state, world } = turn;
  const here = soulsIn(state, place).find(([, { uuid }]) => isUnique(uuid) && uuid === person.uuid);
  const known = here ?? soulFor(state, person.uuid);
  if (known && (here || place === null)) return known;
  if (soulsIn(state, place).length >= LIMITS.roster) refuse("undead.refused.crowded", { limit: LIMITS.roster });
  if (known?.[1].living || known?.[1].place === null) {
    known[1].place = place;
    return known;
  }
  // An actor brought from another world keeps the rating that it came with.
  const override = (person.uuid && recordOf(world, haunting, person.uuid)?.spookiness) ?? null;
  const name = numbered(
    person.name,
    soulsIn(state, place).map(([, soul]) => soul.name),
  );
  const id = turn.newId();
  const like = known && { ...v.parse(lifeForm, known[1]), own: known[1].own, override: known[1].override };
  return [id, (state.souls[id] = v.parse(soulSchema, { ...person, name, place, living, override, ...like }))];
}

function unflag({ edit }: Turn<Graveyard>, { uuid }: Soul): void {
  const record = uuid === null ? undefined : edit(haunting, uuid);
  if (record) record.spookiness = undefined;
}

export const graveMoves = {
  addPlace: move({
    payload: placeSchema,
    may: isGM,
    make({ state, newId, log }, place) {
      state.places[newId()] = place;
      log("undead.log.placeAdded", { name: place.name });
    },
  }),

  editPlace: onPlace(
    v.partial(v.object({ ...placeForm.entries, scene: sceneSchema })),
    isGM,
    (place, changes, { log }) => {
      // A place is still sanctified or no longer so.
      if (changes.sanctified) place.desecrated = false;
      if (changes.desecrated) place.sanctified = false;
      Object.assign(place, changes);
      log("undead.log.changed", {
        name: place.name,
        what: Object.keys(changes).map((key) => phrase(`undead.field.${key}`)),
      });
    },
  ),

  removePlace: onPlace(NO_PAYLOAD, isGM, (place, _, { state, subject, log }) => {
    for (const [, soul] of soulsIn(state, subject)) soul.place = null;
    delete state.places[subject];
    log("undead.log.removed", { name: place.name });
  }),

  addSouls: move({
    payload: v.object({
      ...newSoulsForm.entries,
      place: v.optional(whereSchema, ""),
      uuid: v.optional(uuidSchema),
      uuids: v.optional(v.pipe(v.array(uuidSchema), v.maxLength(LIMITS.roster)), () => []),
    }),
    may: isGM,
    make(turn, { names, living, place, uuid, uuids }) {
      const actors = [...uuids, ...(uuid ? [uuid] : [])].map((each) => ({ name: "", uuid: each }));
      const people = [
        ...parseNames(names).map((name) => personNamed(turn, { name, uuid: null })),
        ...spread(turn.world, actors).map((each) => personFrom(turn.world, each)),
      ];
      if (people.length === 0) refuse("core.refused.noName");
      for (const person of people) addSoul(turn, person, where(turn, place), living);
      turn.log("undead.log.soulsAdded", { names: people.map((person) => person.name) });
    },
  }),

  editSoul: onSoul(v.partial(v.object({ ...soulForm.entries, place: whereSchema })), isGM, (soul, given, turn) => {
    const { honoured, nights, place, ...changes } = given;
    const clock = turn.world.clock();
    // Asking for something else starts the count of nights again.
    if (changes.request !== undefined && changes.request !== soul.request) soul.offeredSince = clock.now;
    if (nights !== undefined) soul.offeredSince = nightsAgo(clock, nights);
    if (honoured !== undefined) soul.honouredAt = honoured ? clock.now : null;
    if (place !== undefined && where(turn, place) !== soul.place) {
      if (soul.place !== null) disinter(soul);
      soul.place = where(turn, place);
    }
    Object.assign(soul, changes);
    turn.log("undead.log.changed", {
      name: soul.name,
      what: Object.keys(given).map((key) => phrase(`undead.field.${key}`)),
    });
  }),

  /** Only adds, so that what sets one of them apart is not lost. */
  rateSouls: move({
    payload: v.object({ ...ratingForm.entries, souls: v.optional(v.array(keySchema), () => []) }),
    may: isGM,
    make({ state, log }, { souls, ...rating }) {
      const chosen = souls.map((id) => entryAt(state.souls, id) ?? refuse("core.refused.gone"));
      const given = Object.entries(rating).filter(([, value]) => value !== false && value !== null);
      if (chosen.length === 0 || given.length === 0) refuse("undead.refused.nothingToRate");
      for (const soul of chosen) Object.assign(soul, Object.fromEntries(given));
      log("undead.log.rated", { count: chosen.length, what: given.map(([key]) => phrase(`undead.field.${key}`)) });
    },
  }),

  linkSoul: onSoul(v.object({ uuid: v.nullable(uuidSchema) }), isGM, (soul, given, turn) => {
    const person = given.uuid === null ? { uuid: null } : personFrom(turn.world, { name: "", uuid: given.uuid });
    const { uuid } = person;
    const known = Object.values(turn.state.souls).find(
      (other) =>
        other !== soul && isUnique(uuid) && other.uuid === uuid && (other.living || other.place === soul.place),
    );
    if (known) refuse("undead.refused.known", { name: known.name });
    unflag(turn, soul);
    Object.assign(soul, person);
    turn.log("undead.log.linked", { name: soul.name });
  }),

  removeSoul: onSoul(NO_PAYLOAD, isGM, (soul, _, turn) => {
    const { state, subject } = turn;
    unflag(turn, soul);
    delete state.souls[subject];
    for (const other of Object.values(state.souls)) if (other.caul?.corpse === subject) other.caul = null;
    turn.log("undead.log.removed", { name: soul.name });
  }),
};
