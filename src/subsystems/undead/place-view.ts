import { entryAt, offerToStart, phrase, type ViewScope } from "../../sdk";
import { controls, listControl, tallyView } from "../../sdk/forms";
import { moonOf } from "../../sdk/time";
import { choose, leftOutWords, NOT_CHARACTERS, panel, WITH_HIDDEN, type Client } from "../../sdk/windows";
import { encounter, encounterIn, sanctityNow } from "./encounter";
import { newSoulsForm, ratingForm } from "./grave-moves";
import type { GraveyardMove } from "./graveyard";
import { hauntView, spiritsOf } from "./haunt-view";
import { holyFactors } from "./house-rules";
import { RITUAL_FORMS, suits } from "./ritual-moves";
import { soulView } from "./soul-view";
import { deadIn, soulsIn } from "./souls";
import { ID, placeForm, RITUALS, type Graveyard, type Place, type Ritual } from "./state";

/** Stands for the souls who lie in no place. */
const ELSEWHERE = "elsewhere";

function actorsOf(picks: readonly { uuid: string | null }[]): string[] {
  return picks.flatMap(({ uuid }) => uuid ?? []);
}

/** What a ritual has done to the dead here, so that its roll shows where it was made. */
function resultsOf(graveyard: Graveyard, place: string | null, ritual: Ritual) {
  return soulsIn(graveyard, place).flatMap(([, soul]) =>
    Object.values(soul.rites)
      .filter((rite) => rite.ritual === ritual && ritual !== "caul")
      .map(({ amount, performer }) => ({ face: amount, shift: amount - 1, name: soul.name, by: performer.name })),
  );
}

function ritualViews({ state, offer }: ViewScope<Graveyard, GraveyardMove>, place: string | null) {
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

function groundView(
  client: Client,
  { world, state, offer }: ViewScope<Graveyard, GraveyardMove>,
  id: string,
  place: Place,
) {
  const edit = offer("editPlace", id);
  const holy = sanctityNow(world, id, place);
  const under = encounterIn(world, id);
  const scene = client.scene();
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
    encounter: under && panel(client, encounter, under.target.uuid),
    begin: under
      ? undefined
      : offerToStart(
          client,
          encounter,
          { place: id, exorcists: actorsOf(client.selected()) },
          { place: id, shelfName: place.name },
        ),
    remove: under ? undefined : offer("removePlace", id),
  };
}

/** The places of the scene in view come first. */
function placesInOrder(client: Client, { places }: Graveyard): [string, Place][] {
  const isHere = ({ scene }: Place) => Number(scene !== null && scene.uuid === client.scene()?.uuid);
  return Object.entries(places).sort(([, a], [, b]) => isHere(b) - isHere(a));
}

/** The GM's page: a row of places, and the chosen one with all who lie there. */
export function placesView(client: Client, scope: ViewScope<Graveyard, GraveyardMove>, chosen: string | undefined) {
  const { world, state, offer } = scope;
  const places = placesInOrder(client, state);
  const hasStrays = soulsIn(state, null).length > 0;
  const ids = [...places.map(([id]) => id), ...(hasStrays ? [ELSEWHERE] : [])];
  const shown = ids.find((id) => id === chosen) ?? ids.find((id) => encounterIn(world, id)) ?? ids[0];
  const place = shown === undefined ? undefined : entryAt(state.places, shown);
  const at = place && shown !== undefined ? shown : null;
  const ground = place && at !== null ? groundView(client, scope, at, place) : undefined;
  // The graveyard is the GM's secret, so the hidden can be put there. Selected characters have come to visit.
  const { picks, leftOut } = choose(client, ["selected"], [NOT_CHARACTERS], WITH_HIDDEN);
  const uuids = actorsOf(picks);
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
    addPlace: offer("addPlace", "", { scene: client.scene() ?? null }),
    shown: shown !== undefined && {
      id: shown,
      ground,
      souls: soulsIn(state, at).map(([id, soul]) => soulView(scope, id, soul, ground?.sanctity.total)),
      addSouls: offer("addSouls", "", { place: at ?? "" }),
      addSelected: uuids.length > 0 && offer("addSouls", "", { place: at ?? "", uuids }),
      rating: soulsIn(state, at).length > 1 && {
        names: soulsIn(state, at).map(([id, { name }]) => ({ id, name })),
        fields: controls(ID, ratingForm),
        send: offer("rateSouls"),
      },
      selected: uuids.length,
      leftOut: leftOutWords(leftOut),
      newFields: controls(ID, newSoulsForm),
      performers: [
        ...new Set(
          [...Object.values(state.souls).filter(({ living }) => living), ...client.party()].map(({ name }) => name),
        ),
      ],
      rituals: ritualViews(scope, at),
    },
  };
}
