import { entryAt } from "../../engine/change";
import { panel } from "../../engine/panel";
import { phrase } from "../../engine/phrase";
import { WITH_HIDDEN, type Desk } from "../../engine/screen";
import { offerToStart, type Sight } from "../../engine/sight";
import { moonOf } from "../../parts/calendar";
import { controls, listControl } from "../../parts/field";
import { leftOutWords } from "../../parts/selection";
import { tallyView } from "../../parts/tally";
import { encounter, encounterIn, sanctityNow } from "./encounter";
import { newSoulsForm } from "./grave-moves";
import { hauntView, spiritsOf } from "./haunt-view";
import { holyFactors } from "./house-rules";
import { RITUAL_FORMS, suits } from "./ritual-moves";
import { soulView } from "./soul-view";
import { deadIn, soulsIn } from "./souls";
import { ID, placeForm, RITUALS, type Graveyard, type Place, type Ritual } from "./state";

/** Stands for the souls who lie in no place. */
const ELSEWHERE = "elsewhere";

function selectedActors(desk: Desk, which?: typeof WITH_HIDDEN): string[] {
  return desk.selected(which).flatMap(({ uuid }) => uuid ?? []);
}

/** What a ritual has done to the dead here, so that its roll shows where it was made. */
function resultsOf(graveyard: Graveyard, place: string | null, ritual: Ritual) {
  return soulsIn(graveyard, place).flatMap(([, soul]) =>
    Object.values(soul.rites)
      .filter((rite) => rite.ritual === ritual && ritual !== "caul")
      .map(({ amount, performer }) => ({ face: amount, shift: amount - 1, name: soul.name, by: performer.name })),
  );
}

function ritualViews({ state, offer }: Sight<Graveyard>, place: string | null) {
  return RITUALS.map((ritual) => {
    const subjects = soulsIn(state, place)
      .filter(([, soul]) => suits(ritual, soul))
      .map(([value, { name }]) => ({ value, label: name }));
    const { performer, twin, caulNights, ...conditions } = controls(ID, RITUAL_FORMS[ritual]);
    return {
      ritual,
      hasSubjects: subjects.length > 0,
      ...(ritual === "stallion" ? { many: subjects } : { one: listControl(ID, "soul", subjects) }),
      performer,
      fields: [twin, caulNights],
      conditions,
      work: offer(ritual),
      results: resultsOf(state, place, ritual),
    };
  });
}

function groundView(desk: Desk, { world, state, offer }: Sight<Graveyard>, id: string, place: Place) {
  const edit = offer("editPlace", id);
  const holy = sanctityNow(world, id, place);
  const under = encounterIn(world, id);
  const scene = desk.scene();
  return {
    name: place.name,
    scene: place.scene?.name,
    moveHere: scene &&
      scene.uuid !== place.scene?.uuid && { name: scene.name, send: offer("editPlace", id, { scene }) },
    sanctity: tallyView(phrase("undead.sanctity"), holy, edit),
    haunt: hauntView(world, spiritsOf(deadIn(state, id, holy.total, world.clock())), holy.total),
    moon: moonOf(world)?.phase,
    fields: controls(ID, placeForm, place, edit),
    own: holyFactors.view(world, place.own, edit),
    encounter: under && panel(desk, encounter, under.target.uuid),
    begin: under ? undefined : offerToStart(desk, encounter, { place: id, exorcists: selectedActors(desk) }),
    remove: under ? undefined : offer("removePlace", id),
  };
}

/** The places of the scene in view come first. */
function placesInOrder(desk: Desk, { places }: Graveyard): [string, Place][] {
  const isHere = ({ scene }: Place) => Number(scene !== null && scene.uuid === desk.scene()?.uuid);
  return Object.entries(places).sort(([, a], [, b]) => isHere(b) - isHere(a));
}

/** The GM's page: a row of places, and the chosen one with all who lie there. */
export function placesView(desk: Desk, sight: Sight<Graveyard>, chosen: string | undefined) {
  const { world, state, offer } = sight;
  const places = placesInOrder(desk, state);
  const hasStrays = soulsIn(state, null).length > 0;
  const ids = [...places.map(([id]) => id), ...(hasStrays ? [ELSEWHERE] : [])];
  const shown = ids.find((id) => id === chosen) ?? ids.find((id) => encounterIn(world, id)) ?? ids[0];
  const place = shown === undefined ? undefined : entryAt(state.places, shown);
  const at = place && shown !== undefined ? shown : null;
  const ground = place && at !== null ? groundView(desk, sight, at, place) : undefined;
  // The graveyard is the GM's secret, so the hidden can be put there.
  const uuids = selectedActors(desk, WITH_HIDDEN);
  return {
    chips: ids.map((id) => {
      const each = entryAt(state.places, id);
      const dead = each ? deadIn(state, id, sanctityNow(world, id, each).total, world.clock()) : [];
      return {
        label: each?.name ?? phrase("undead.elsewhere"),
        scene: each?.scene?.name,
        walkers: dead.filter((one) => one.state === "walks").length,
        isActive: id === shown,
        send: { act: "place", payload: { place: id } },
      };
    }),
    addPlace: offer("addPlace", "", { scene: desk.scene() ?? null }),
    shown: shown !== undefined && {
      id: shown,
      ground,
      souls: soulsIn(state, at).map(([id, soul]) => soulView(sight, id, soul, ground?.sanctity.total)),
      addSouls: offer("addSouls", "", { place: at ?? "" }),
      addSelected: uuids.length > 0 && offer("addSouls", "", { place: at ?? "", uuids }),
      selected: uuids.length,
      leftOut: leftOutWords(desk.leftOut("selected", WITH_HIDDEN)),
      newFields: controls(ID, newSoulsForm),
      performers: [
        ...new Set(
          [...Object.values(state.souls).filter(({ living }) => living), ...desk.party()].map(({ name }) => name),
        ),
      ],
      rituals: ritualViews(sight, at),
    },
  };
}
