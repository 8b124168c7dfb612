// The window of one of the GM's own procedures.
import * as v from "valibot";
import { someone } from "../../sdk/people";
import { CAMPAIGN, offerToStart, refuse, type Tree } from "../../sdk";
import type { Person } from "../../sdk/people";
import {
  actsOf,
  choose,
  livePanels,
  mineIn,
  panel,
  rosterOf,
  screen,
  setupActs,
  setupMoved,
  setupOrPlays,
  WITH_HIDDEN,
  type Client,
  type Pick,
} from "../../sdk/windows";
import { named } from "../definition/names";
import type { Definition } from "../definition/schema";
import { isOnEach, isPersonal } from "../definition/walk";
import { BUILDER, ownNamed, type Own } from "../library";
import { ACTIONS } from "./actions";
import { allOf, type Board } from "./board";
import type { cardFor } from "./card";
import { sendTo } from "./hosting";
import type { sceneFor } from "./scene";
import { isSameWho, type Sitting, type Who } from "./sitting";
import { trialHands } from "./trial";
import { distinct, holdersIn, type TracksHost } from "./tracks-record";
import { sittingView } from "./view";

const roster = rosterOf(BUILDER, v.object({}), () => ({}));

interface Draft {
  roster: ReturnType<typeof roster.empty>;
  /** The inputs, until a card or scene has them. */
  board: Board;
  isAnother: boolean;
}

export interface Hosts extends TracksHost {
  card: ReturnType<typeof cardFor>;
  scene: ReturnType<typeof sceneFor>;
}

const isGroup = ({ rolls }: Definition) => rolls.some(({ rollers }) => rollers !== "each");

/** For what takes several rollers. */
const groupIn = (client: Client, { open, whole = open, lifetime }: Own) =>
  lifetime === "play" || isGroup(whole)
    ? choose(client, lifetime === "play" ? ["selected", "tracked", "party"] : ["selected", "party"])
    : undefined;

/** Whoever is selected, else the party for what takes several, else the user's own character. */
export function rollersIn(client: Client, own: Own): Pick[] {
  const [{ user, world }, whole, group] = [client, own.whole ?? own.open, groupIn(client, own)];
  if (group) return group.picks;
  if (user.isGM && !isPersonal(whole)) return [];
  const [mine, selected] = [mineIn(client), client.selected(WITH_HIDDEN)];
  return mine.map(
    (uuid) =>
      selected.find((each) => each.uuid === uuid) ?? { name: world.nameOf(uuid) ?? "?", uuid, side: "friendly" },
  );
}

const removing = (draft: Draft) => (who: Person) => {
  const member = draft.roster.members.find((each) => isSameWho(each, who));
  return member && { act: "rosterRemove", subject: member.key };
};

/** What has been set in the window, as the options of a start. */
function optionsFor({ definition, board }: Sitting, rollers: readonly Person[]) {
  const inputsFor = (who: Who) =>
    Object.fromEntries(
      allOf(board, "given").flatMap(({ input, value, who: own }) => {
        const known = named(definition.inputs, input);
        const isCurrent = known && (known.isShared ? !who : who !== null || rollers.length === 0);
        return isCurrent && isSameWho(own, who) ? [[known.name, value]] : [];
      }),
    );
  return { rollers: rollers.map((who) => ({ ...who, inputs: inputsFor(who) })), inputs: inputsFor(null) };
}

export function windowFor(slug: string, { card, scene, record, sittingOf }: Hosts) {
  function ownFor({ world, user }: Client): Own {
    const own = ownNamed(world, slug, user.isGM);
    return own.status === "on" ? own : refuse("builder.library.isRemoved", { name: own.open.title });
  }

  function local(client: Client, { board }: Draft): Sitting {
    const { open, whole } = ownFor(client);
    return {
      world: client.world,
      user: client.user,
      definition: whole ?? open,
      board,
      lasting: sittingOf(client).lasting,
    };
  }

  function gather(client: Client): Draft["roster"] {
    const own = ownFor(client);
    const group = groupIn(client, own);
    if (group) return roster.filled(client, group);
    const { tracks } = own.whole ?? own.open;
    const picks = rollersIn(client, own);
    const isForAll = picks.length === 0 && own.lifetime === "record" && client.user.isGM && tracks.some(isOnEach);
    return roster.filled(client, {
      source: isForAll ? "party" : "selected",
      picks: isForAll ? client.party() : picks,
      leftOut: [],
    });
  }

  function cardView(client: Client, draft: Draft, people: Person[]) {
    const sitting = local(client, draft);
    const start = (roll: unknown, rollers: Person[], more?: Tree) =>
      offerToStart(client, card, { roll, ...optionsFor(sitting, rollers), ...more });
    const send = (action: string, payload: Tree) =>
      action === "set"
        ? { act: "set", payload }
        : start(
            payload.roll,
            people.filter((who) => [payload.rollers].flat().includes(who)),
          );
    const canAsk = client.user.isGM && sitting.definition.isForPlayers;
    const asks = canAsk ? sitting.definition.rolls.filter(({ hasButton }) => hasButton) : [];
    return {
      sitting: sittingView(sitting, { send, people, remove: removing(draft) }),
      asks: asks.map(({ name }) => ({ name: asks.length > 1 && name, send: start(name, people, { ask: true }) })),
    };
  }

  function sceneView(client: Client, draft: Draft, people: Person[]) {
    const sitting = local(client, draft);
    return setupOrPlays(client, draft, scene, () => ({
      sitting: sittingView(sitting, {
        send: (action, payload) => (action === "set" ? { act: "set", payload } : undefined),
        people,
        remove: removing(draft),
      }),
      begin: offerToStart(client, scene, optionsFor(sitting, people)),
    }));
  }

  return screen({
    size: { width: 460, height: 660 },
    options: v.object({}),
    open: (client, _, earlier): Draft => ({ roster: gather(client), board: earlier?.board ?? {}, isAnother: false }),
    acts: {
      ...roster.acts,
      ...setupActs<Draft>((client) => ({ roster: gather(client) })),
      set: actsOf<Draft>()({
        payload: ACTIONS.set.payload,
        run: async (draft, payload, client) =>
          void (await ACTIONS.set.run(local(client, draft), trialHands(client.world), payload)),
      }),
    },
    moved: setupMoved,
    view(client, draft) {
      const { lifetime, open, whole = open } = ownFor(client);
      const people = draft.roster.members.map(someone);
      const { isGM } = client.user;
      const isSetUp = lifetime !== "play" || (isGM && (draft.isAnother || livePanels(client, scene).length === 0));
      const tracks = () =>
        panel(client, record, CAMPAIGN, (scope) => {
          const sitting = sittingOf(scope, scope.state);
          const all = isGroup(whole) ? people : distinct([...people, ...holdersIn(sitting.board)]);
          return {
            template: "builder/sitting",
            view: sittingView(sitting, { send: sendTo(scope), people: all, remove: removing(draft) }),
          };
        });
      return {
        summary: whole.summary,
        credit: [whole.author, whole.licence].filter(Boolean).join(" · "),
        edit: isGM && { act: "open", subject: BUILDER, payload: { edit: slug } },
        roster: isSetUp && isPersonal(whole) && roster.view(client, draft.roster),
        ...(lifetime === "check" && cardView(client, draft, people)),
        ...(lifetime === "record" && { tracks: tracks() }),
        // A scene that began before an edit goes on, whatever the procedure has become.
        ...(lifetime === "play" ? sceneView(client, draft, people) : { plays: livePanels(client, scene) }),
        isIdle: lifetime === "play" && !isGM && livePanels(client, scene).length === 0,
      };
    },
  });
}
