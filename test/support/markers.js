// Marker words: planted in all that is not for a player, and looked for in everything that a player is shown or sent.
// Who may know what is written out here, apart from the engine's own rule, so that the one tests the other.
import { castFor } from "../../src/campaign/cast";
import { deskView } from "../../src/campaign/desk-view";
import { recapOf } from "../../src/campaign/recap";
import { preparedFor } from "../../src/campaign/shelf";
import { timelineView } from "../../src/campaign/timeline";
import { clientAt } from "./client.js";
import assert from "node:assert/strict";
import { address, targetAt } from "../../src/engine/definition/procedure";
import { PAGE } from "../../src/engine/moves/effect-kinds";
import { attempt } from "../../src/engine/phrase";
import { isAmong } from "../../src/engine/secrets/audience";
import { unboxed } from "../../src/engine/secrets/secret";
import { loadTarget } from "../../src/engine/storage/load";
import { glance } from "../../src/engine/view/panel";
import { hauntOf } from "../../src/subsystems/undead/exorcism";
import { ann, bob, gm } from "./table.js";

/** With a character that no box can hold by chance. */
const MARKERS = /zq_\d+x/g;
export const [TRUE_NAME, PORTRAIT, HIDDEN_NAME] = ["zq_0x", "zq_1x", "zq_2x"];

/** By procedure, or by move: the fields that no player's browser may even receive. True is all of them. */
const ENCRYPTED = {
  graveyard: true,
  shelf: true,
  regions: true,
  "wandering-table": true,
  "journey rule": true,
  "dreamer tell": ["meaning"],
  "lore decide": ["truth"],
};
/** What is for a character's own players. */
const PERSONAL = ["heart", "dreamer", "weeks tell"];

/** By move, what it shares with everyone. */
const SHARED = {
  "journey share": ({ checks }, subject) => checks[subject],
  "journey enter": ({ region }) => region,
  "journey start": ({ region }) => region,
  "lore reveal": ({ glosses }, subject) => glosses[subject],
  "legacy depart": ({ departures }) => departures,
  "weeks share": ({ reports, questions }, subject) => reports[subject] ?? questions[subject],
};

const markersIn = (value) => JSON.stringify(value ?? "").match(MARKERS) ?? [];

const around = (word, value) => new RegExp(`.{0,120}${word}`).exec(JSON.stringify(value))?.[0];

export class Markers {
  /** By marker: the players who may be shown it, and whether it may be stored in the open. */
  planted = new Map([TRUE_NAME, PORTRAIT, HIDDEN_NAME].map((word) => [word, { players: [], isPlain: true }]));

  constructor(table) {
    this.table = table;
  }

  #rightsTo({ at, move, subject }, field, isSecretRoll) {
    const { procedure, uuid } = targetAt(at);
    const fields = ENCRYPTED[procedure] ?? ENCRYPTED[`${procedure} ${move}`];
    if (isSecretRoll || fields === true || fields?.includes(field)) return { players: [], isPlain: false };
    const isPersonal = PERSONAL.includes(procedure) || PERSONAL.includes(`${procedure} ${move}`);
    const { reports, questions } = procedure === "weeks" && isPersonal ? this.table.state(at) : {};
    const report = reports?.[subject] ?? questions?.[subject];
    // One that has been shared is corrected in the open.
    if (report?.outcome && !report.isPrivate) return undefined;
    const actor = this.table.actor(report?.uuid ?? uuid);
    return actor && (isPersonal || actor.players.length === 0)
      ? { players: [...actor.players], isPlain: true }
      : undefined;
  }

  /** A word for a field of this move, unless that is for everyone. */
  wordFor(offer, field, isSecretRoll) {
    const rights = this.#rightsTo(offer, field, isSecretRoll);
    if (!rights) return undefined;
    const word = `zq_${this.planted.size}x`;
    this.planted.set(word, { ...rights, where: `${offer.move} on ${offer.at}` });
    return word;
  }

  #allow(value, players = [ann.id, bob.id]) {
    for (const word of markersIn(value)) {
      const rights = this.planted.get(word);
      this.planted.set(word, { ...rights, players: [...rights.players, ...players], isPlain: true });
    }
  }

  /** Takes note of what a move, or the clock, has let players know. */
  follow(at, { move, subject }) {
    const { table } = this;
    const { procedure, state } = table.load(at);
    this.#allow(SHARED[`${procedure.id} ${move}`]?.(state, subject));
    for (const dream of Object.values(procedure.id === "dreamer" ? state.dreams : {})) {
      for (const each of Object.values(dream.interpretations))
        this.#allow([dream.text, each, table.nameOf(targetAt(at).uuid)], table.actor(each.uuid)?.players ?? []);
    }
    for (const play of table.live.filter((each) => each.procedure === "encounter")) {
      const encounter = table.state(address(play));
      const { place, holy, dead = [] } = hauntOf(table, encounter) ?? {};
      const noticed = dead.flatMap(({ soul, state }) => (state === "rests" ? [] : soul.name));
      this.#allow([encounter.placeName, noticed, !place?.hidden && holy]);
    }
  }

  mustNotShow(user, what, value) {
    const word = markersIn(value).find((each) => !this.planted.get(each).players.includes(user.id));
    if (word)
      assert.fail(`${what} shows ${user.name} ${around(word, value)}, typed in ${this.planted.get(word).where}`);
  }

  /** Every message, card, prompt, page and answer of the API, and all that is stored. */
  mustNotLeak() {
    const { table } = this;
    const stored = [...table.documents.keys()].map((uuid) => [uuid, table.stored(uuid)]);
    const sent = table.posts.filter(({ audience }) => audience.length > 0).map(({ summary }) => summary);
    const open = markersIn([stored, sent]).find((word) => !this.planted.get(word).isPlain);
    if (open) assert.fail(`This is stored in the open: ${around(open, [stored, sent])}`);

    const targets = stored.flatMap(([uuid, { formats = {} }]) =>
      Object.keys(formats).map((procedure) => ({ procedure, uuid })),
    );
    const pages = stored.flatMap(([uuid, { page }]) => (uuid.startsWith(PAGE) && page ? JSON.parse(page) : []));
    for (const user of [ann, bob]) {
      const world = table.browserOf(user);
      const isFor = ({ audience = "table" }) => isAmong(user, audience);
      this.mustNotShow(
        user,
        "Chat",
        table.posts.filter(isFor).map(({ summary }) => summary),
      );
      this.mustNotShow(user, "The journal", [pages.filter(isFor), [...table.chronicles.values()]]);
      const client = clientAt(table, user);
      const cast = [...castFor(client).values()].map((each) => ({ ...each, names: [...each.names] }));
      this.mustNotShow(user, "The timeline", timelineView(client, {}, Infinity));
      this.mustNotShow(user, "The cast", cast);
      this.mustNotShow(user, "The desk", deskView(client));
      this.mustNotShow(user, "The shelf", preparedFor(client));
      // Written in the GM's browser, for the whole table.
      this.mustNotShow(user, "The recap", recapOf(table, { since: "start" }).text);
      for (const target of targets) {
        const loaded = attempt(() => loadTarget(world, target)).value;
        if (!loaded?.procedure.view) continue;
        const { procedure, state } = loaded;
        this.mustNotShow(user, `The card of ${address(target)}`, table.panel(user, address(target)));
        const { problem } = glance({ world, user }, procedure, target.uuid);
        if (problem || (table.actor(target.uuid) && !table.owns(user, target.uuid))) continue;
        const shown = structuredClone(state);
        procedure.conceal?.({ world, user, target, state: shown });
        this.mustNotShow(user, `The state of ${address(target)}`, unboxed({ world, user }, shown));
      }
    }
  }

  /** How many of those that were typed can be found by a GM, so that a walk which planted none proves nothing. */
  get found() {
    const all = [...this.table.documents.keys()].map((uuid) =>
      unboxed({ world: this.table, user: gm }, this.table.flags(uuid)),
    );
    return new Set(markersIn(all)).size;
  }
}
