import { attempt, CAMPAIGN, defineSubsystem, look, phrase, USER, type ViewScope } from "../../sdk";
import { controls } from "../../sdk/forms";
import { personView, playerControl } from "../../sdk/people";
import { actorOptions, castActs, casting, castView, panel, screen, type Client } from "../../sdk/windows";
import { cradle } from "./cradle";
import { origin } from "./origin";
import {
  BLANKS,
  blanksIn,
  choicesForm,
  GROUPS,
  ID,
  partsOf,
  proseOf,
  sentencesIn,
  unfilled,
  variationForm,
} from "./sentences";
import type { SketchMove } from "./sketch";
import { sketch, type Sketch } from "./sketch";
import { suggestions } from "./suggestions";

function savingView(client: Client, { state, offer }: ViewScope<Sketch, SketchMove>, actor: string | undefined) {
  const { world, user } = client;
  const saved = actor ? attempt(() => look(client, origin, actor)).value : undefined;
  return {
    actor: actor && world.nameOf(actor),
    replaces: Boolean(saved?.state.origin),
    save: saved?.offer("save", "", state.originSketch),
    load: saved?.state.origin && offer("begin", "", { uuid: actor }),
    create: user.isGM && attempt(() => look(client, cradle, CAMPAIGN).offer("create", user.id)).value,
    player: user.isGM && playerControl(world),
    isOffered: state.isSketchOffered,
    offer: !user.isGM && offer("offer", "", { isOffered: !state.isSketchOffered }),
  };
}

function pageView(client: Client, scope: ViewScope<Sketch, SketchMove>, actor: string | undefined) {
  const { world, state, offer } = scope;
  const own = state.originSketch;
  const fields = controls(ID, choicesForm, own, offer("choose"));
  const left = unfilled(world, own);
  return {
    fields,
    sentences: sentencesIn(own).map((sentence, index) => ({
      sentence,
      choice: fields[GROUPS[index] ?? ""],
      parts: partsOf(world, sentence).map((part) =>
        "blank" in part ? { ...part, value: own.blanks[part.blank], send: offer("fill") } : part,
      ),
      suggest: blanksIn(world, sentence).some((blank) => BLANKS[blank]) && offer("suggest", sentence),
    })),
    variations: Object.entries(own.variations).map(([id, each]) => ({ ...each, remove: offer("unvary", id) })),
    vary: { send: offer("vary"), fields: controls(ID, variationForm) },
    left: left.length,
    suggest: left.some((blank) => BLANKS[blank]) && offer("suggest"),
    answer: state.sketchAnswer,
    person: personView(world, { name: own.name || world.say(phrase("origins.unnamed")), uuid: null }),
    prose: proseOf(world, own),
    saving: savingView(client, scope, actor),
    begin: offer("begin"),
  };
}

const originsScreen = screen({
  size: { width: 920, height: 680 },
  ...casting,
  optionsFor: actorOptions,
  acts: castActs,
  view(client, draft) {
    const cast = castView(client, "origin", draft);
    const page = (scope: ViewScope<Sketch, SketchMove>) => ({
      template: "origins/page",
      view: { ...pageView(client, scope, cast.actor), cast },
    });
    return {
      cradle: client.user.isGM && panel(client, cradle, CAMPAIGN),
      page: panel(client, sketch, USER + client.user.id, page),
    };
  },
});

export const origins = defineSubsystem({
  id: ID,
  order: 100,
  group: "characters",
  icon: "feather-pointed",
  procedures: [origin, sketch, cradle, suggestions.record],
  screen: originsScreen,
});
