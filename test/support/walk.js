// Plays a subsystem at random from what its window and cards offer, and checks after each move what must always hold.
import assert from "node:assert/strict";
import { isGmOnly } from "../../scripts/api/gm-only.js";
import { isTree, same } from "../../src/engine/change";
import { address, moveNamed } from "../../src/engine/definition/procedure";
import { readInput, readStored } from "../../src/engine/input";
import { PAGE, SHEET, STATUS } from "../../src/engine/moves/effect-kinds";
import { Refusal } from "../../src/engine/phrase";
import { isAllIn } from "../../src/engine/secrets/seals";
import { chunksOf, stateIn } from "../../src/engine/storage/chunks";
import { houseRulesView } from "../../src/parts/tables/house-rules";
import { clientAt, seatParty } from "./client.js";
import { HIDDEN_NAME, Markers, PORTRAIT, TRUE_NAME } from "./markers.js";
import { contentsOf } from "./offers.js";
import { editOf, fillFor } from "./payloads.js";
import { quick, seeded } from "./random.js";
import { mustPaintWell } from "./reading.js";
import { ann, bob, gm, Table } from "./table.js";
import { mustBeInWords, say } from "./words.js";

const ENGINE_MOVES = ["undo", "show", "unshare", "abandon", "settle"];
const BOOKKEEPING = ["ledgers", "receipts", "formats"];
const TRIALS = ["undo", "repeat", "stale", "stranger", "storage", ...Array(5).fill("none")];
const RISEN = { path: ["isDefeated"], after: false };
const HIT_POINTS = ["system", "attributes", "hp", "value"];
const WITCH = "Compendium.world.bestiary.Actor.Witch00000000000";
const PATIENCE = 60;
const LOOK_EVERY = 12;
const READ_EVERY = 4;

function mustFitReference(move, user, { at, move: name, subject }) {
  assert(!move || !subject || move.subject, `${name} at ${at} does not say what its subject is.`);
  assert(!move || user.isGM || !isGmOnly(move), `The reference takes ${name} at ${at} for a GM's move.`);
}

const keysIn = (node, depth = 3) =>
  isTree(node) && depth > 0 ? Object.entries(node).flatMap(([key, each]) => [key, ...keysIn(each, depth - 1)]) : [];

const withoutEmpty = (node) =>
  isTree(node)
    ? Object.fromEntries(
        Object.entries(node)
          .map(([key, each]) => [key, withoutEmpty(each)])
          .filter(([, each]) => !isTree(each) || Object.keys(each).length > 0),
      )
    : node;

export class Walk {
  table = new Table();
  /** Each move that changed something, as `{procedure, move, isEnd}`. */
  made = [];
  /** Moves that are never made, such as one that would rightly give a marker away. */
  shunned = [];
  #drafts = new Map();
  #actor;
  #isAtBoard = false;

  /** Each walk shuns some moves, so that others get far: a play that nobody yields goes on to its end. */
  #likes = {};

  constructor(subsystem, seed) {
    this.subsystem = subsystem;
    this.random = this.table.random = quick(seeded(`${subsystem.id} ${seed}`)(2 ** 31));
    this.picks = seatParty(this.table);
    this.markers = new Markers(this.table);
    const ogre = this.table.actor(this.picks[2].uuid);
    Object.assign(ogre, {
      trueName: TRUE_NAME,
      faces: [ogre, { name: TRUE_NAME, img: PORTRAIT }].map(({ name, img }) => ({ name, img })),
    });
    this.lurker = this.table.addActor("Lurker", { isCharacter: false, isHidden: true });
    Object.assign(this.table.actor(this.lurker), { name: HIDDEN_NAME, trueName: HIDDEN_NAME });
    const [first, second] = this.picks.map(({ uuid }) => uuid);
    this.oddities = [
      this.table.addActor("Band", { owner: ann, isCharacter: false, members: [first, second] }),
      this.table.addActor("Bear", { owner: ann, original: first }),
      WITCH,
    ];
    this.table.compendium.set(WITCH, { name: "Witch", img: null });
    const [read, facts] = [this.table.facts, new WeakMap()];
    // Reading a sheet afresh for every view would be a tenth of the work.
    this.table.facts = (uuid) => {
      const sheet = this.table.flags(SHEET + uuid);
      return sheet ? (facts.get(sheet) ?? facts.set(sheet, read(uuid)).get(sheet)) : read(uuid);
    };
    this.table.tables.set("RollTable.own", "A goat");
  }

  pick = (list) => list[this.random(list.length)];

  /** A write replaces a document's flags, so they can be compared by identity. */
  mark = () => [...[...this.table.documents.values()].map(({ flags }) => flags), this.table.live, this.table.now];
  isAsMarked = (mark) => this.mark().every((each, index) => each === mark[index]);

  /** The refusal's key, or undefined. Any other error is a fault. */
  async refusalOf(act) {
    const before = this.mark();
    try {
      return void (await act());
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      assert(!error.reason.key.startsWith("core.stored"), `A move made what cannot be stored: ${say(error.reason)}`);
      assert(this.isAsMarked(before), `Something changed, though it was refused: ${say(error.reason)}`);
      this.speak(error.reason);
      return error.reason.key;
    }
  }

  speak(phrase) {
    if (phrase.key.startsWith("core.stored")) assert.fail(say(phrase));
    mustBeInWords(phrase);
  }

  read(template, view) {
    const contents = contentsOf(view);
    mustPaintWell(template, view);
    contents.phrases.forEach((phrase) => this.speak(phrase));
    return contents;
  }

  /** A card differs by who looks at it, and most of its states are left before the next player has. */
  readCards(at) {
    if (!this.table.load(at).procedure.view) return;
    for (const user of [gm, ann, bob]) this.read("card", this.table.panel(user, at));
  }

  /** What has been written to the chat and the journal. */
  readRecords() {
    const { posts, chronicles, documents } = this.table;
    const pages = [...documents].flatMap(([uuid, { flags }]) =>
      uuid.startsWith(PAGE) && flags.page ? JSON.parse(flags.page) : [],
    );
    const { phrases } = contentsOf([posts.map(({ summary }) => summary), [...chronicles.values()], pages]);
    phrases.forEach((phrase) => this.speak(phrase));
  }

  tabOf({ options: { entries } }) {
    return entries.tab && this.random(2) > 0 && { tab: this.pick(entries.tab.wrapped.options) };
  }

  /** Now and then the GM opens a record of someone whom the table has not seen. */
  actorOf({ options: { entries } }, user) {
    return (
      entries.actor && user.isGM && this.random(4) === 0 && { actor: this.pick([this.lurker, this.picks[2].uuid]) }
    );
  }

  window(user) {
    const [{ screen, id }, client] = [this.subsystem, clientAt(this.table, user, this.picks)];
    if (!this.#drafts.has(user))
      this.#drafts.set(
        user,
        screen.open(client, readInput(screen.options, { ...this.tabOf(screen), ...this.actorOf(screen, user) }, id)),
      );
    const isRuling = user.isGM && this.random(8) === 0;
    return isRuling
      ? ["house-rules", houseRulesView(client, id)]
      : [`${id}/window`, screen.view(client, this.#drafts.get(user))];
  }

  fill(schema, { at, payload } = {}, wordFor) {
    const ids = () => {
      const keys = keysIn(at && !at.endsWith("@new") && this.table.state(at), 2).filter((key) => /\d/.test(key));
      return [ann.id, "RollTable.own", "seat0", ...keys];
    };
    const hand = {
      random: this.random,
      ids,
      actors: [...this.picks.map(({ uuid }) => uuid), ...(this.random(4) === 0 ? this.oddities : [])],
      isKeen: this.random(4) === 0,
      wordFor,
    };
    return JSON.parse(JSON.stringify({ ...(schema && this.random(6) > 0 && fillFor(schema, hand)), ...payload }));
  }

  async act(user, { act, subject = "", payload }) {
    const { screen, id } = this.subsystem;
    this.#actor = user;
    const [rule, draft] = [screen.acts[act], structuredClone(this.#drafts.get(user))];
    if (!rule) return;
    const run = () =>
      rule.run(
        draft,
        readInput(rule.payload, this.fill(rule.payload, { payload }), id),
        clientAt(this.table, user, this.picks),
        subject,
      );
    if (await this.refusalOf(run)) return;
    rule.after?.(draft);
    this.#drafts.set(user, draft);
  }

  requestFor(offer) {
    const { table } = this;
    const procedure = table.catalog.procedures.find(({ id }) => offer.at.startsWith(`${id}@`));
    const schema = offer.move === "start" ? procedure.start.options : moveNamed(procedure, offer.move)?.payload;
    const rollMode =
      procedure.lifetime === "check" && offer.move === "start" ? this.pick(["public", "public", "blind"]) : undefined;
    const wordFor = (field) => this.markers.wordFor(offer, field, rollMode === "blind");
    const given =
      offer.move === "start" && offer.payload && this.random(4)
        ? { ...offer.payload }
        : this.fill(schema, offer, wordFor);
    if (offer.rows) given.rows = editOf(offer.rows, this.random, wordFor);
    return {
      procedure,
      request: table.request(offer.at, offer.move, { ...given, subject: offer.subject, cause: offer.cause, rollMode }),
    };
  }

  /** Everything but the engine's bookkeeping. Actors that a move makes are never taken back. */
  facts(at, uuids = [...this.table.documents.keys()]) {
    const { table } = this;
    const { procedure, state } = table.load(at);
    const halted = structuredClone(state);
    procedure.halt?.(halted);
    const own = (flags) => Object.fromEntries(Object.entries(flags).filter(([key]) => !BOOKKEEPING.includes(key)));
    return { uuids, all: [halted, table.now, uuids.map((uuid) => withoutEmpty(own(table.flags(uuid))))] };
  }

  async seal(user, { at, subject, payload }) {
    const { table } = this;
    const { procedure, state, head } = table.load(at);
    // Seldom again, or changes of mind would be most of a walk.
    if (head.seals[subject] && this.random(40) > 0) return;
    await table.seal(user, at, subject, this.fill(procedure.sealing.choice, { at, payload }));
    assert(same(table.state(at), state), "A sealed choice reached the state.");
    this.made.push({ procedure: procedure.id, move: "seal" });
    if (isAllIn(table.load(at))) await table.open(at);
    this.readCards(at);
  }

  async make(user, offer) {
    const { table } = this;
    if (offer.move === "seal") return this.refusalOf(() => this.seal(user, offer));
    if (offer.move === "start" && table.live.length > 1) return;
    const { procedure, request } = this.requestFor(offer);
    const isNew = offer.move === "start";
    mustFitReference(moveNamed(procedure, offer.move), user, offer);
    const trial = isNew ? "none" : this.pick(TRIALS);
    const [height, facts] = isNew ? [] : [table.load(offer.at).head.height, trial === "undo" && this.facts(offer.at)];

    if (trial === "stranger" && user.isGM) {
      const isOpen = moveNamed(procedure, offer.move).may(
        { world: table, user: ann, ...table.load(offer.at) },
        offer.subject,
      );
      if (!isOpen) assert(await this.refusalOf(() => table.send(ann, request)), `A player made ${offer.move}.`);
    }
    let at;
    const before = this.mark();
    const refusal = await this.refusalOf(async () => (at = await table.send(user, request)));
    assert.notEqual(refusal, "core.refused.noMove");
    if (refusal || this.isAsMarked(before)) return;
    const { head } = table.load(at);
    this.made.push({ procedure: procedure.id, move: offer.move, isEnd: head.ended });
    this.markers.follow(at, offer);
    const isFirst = this.made.findIndex(({ move }) => move === offer.move) === this.made.length - 1;
    if (isFirst || this.made.length % READ_EVERY === 0) this.readCards(at);
    if (this.made.length % LOOK_EVERY === 0) this.markers.mustNotLeak();
    assert.deepEqual([table.leftOver, head.pending, head.doubts], [[], [], []]);
    if (this.#drafts.has(user))
      this.subsystem.screen.moved?.(this.#drafts.get(user), offer.move, clientAt(table, user, this.picks), offer);

    // As the referee does when a user has written on their own document.
    if (procedure.home === "user") await table.tidy();
    if (trial === "storage") this.mustSurviveStorage(at);
    const after = this.mark();
    if (trial === "repeat" && head.height > height) await table.send(user, request);
    if (trial === "stale" && procedure.lifetime === "play" && head.step !== request.step)
      assert.equal(
        await this.refusalOf(() => table.send(user, { ...request, id: table.newId() })),
        "core.refused.stale",
      );
    assert(this.isAsMarked(after), `A repeat of ${offer.move} changed something.`);
    if (trial === "undo" && head.height > height && procedure.home !== "user") {
      await table.undo(at);
      this.markers.follow(at, {});
      const back = this.facts(at, facts.uuids).all;
      if (!same(back, facts.all)) assert.deepEqual(back, facts.all, `The undo of ${offer.move} left something.`);
    }
  }

  /** What was written is JSON already. Read afresh and stored again, it must be the same. */
  mustSurviveStorage(at) {
    const { procedure, state } = this.table.load(at);
    assert(same(readStored(procedure.schema, stateIn(chunksOf(state))), state), `${at} changes in storage.`);
  }

  /** A view must keep its secrets even in a browser that has the keys, as a GM's who has been made a player may. */
  mustKeepSecrets(user, template, view, viewOf) {
    const { table } = this;
    this.markers.mustNotShow(user, template, view);
    if (this.random(3) > 0) return;
    assert(!JSON.stringify(view).includes("tesbox~"), "A player's view holds a box.");
    const keyed = { ...table.browserOf(user), keys: table.keys, flags: table.flags };
    const { browserOf } = table;
    table.browserOf = () => keyed;
    const [, open] = viewOf();
    table.browserOf = browserOf;
    if (!view.problem) assert.equal(JSON.stringify(open), JSON.stringify(view), "A player's view depends on a secret.");
  }

  /** The referee's own move, if one is due. */
  async attend(at) {
    const { table } = this;
    const loaded = table.load(at);
    const due = loaded.procedure.automatic?.({ world: table, user: gm, ...loaded });
    if (!due || (due.at > table.time && this.random(10) > 0)) return due;
    table.time = Math.max(table.time, due.at ?? 0);
    await table.move(gm, at, due.move, await due.think?.(async () => {}));
    this.made.push({ procedure: loaded.procedure.id, move: due.move });
    this.readCards(at);
    return due;
  }

  async step() {
    const { table } = this;
    // One act in a window often leads to another, as picking up a piece does to putting it down.
    const stayer = this.random(this.#isAtBoard ? 40 : 8) > 0 ? this.#actor : undefined;
    const user = stayer ?? this.pick([gm, gm, ann, bob]);
    this.#actor = undefined;
    const cards = [...table.live, ...table.posts.slice(-1).flatMap(({ card }) => card ?? [])].map(address);
    const at = !stayer && cards.length > 0 && this.random(4) > 0 && this.pick(cards);
    const due = at && !table.load(at).head.ended && (await this.attend(at));
    const viewOf = () => (at ? ["card", table.panel(user, at)] : this.window(user));
    const [template, view] = viewOf();
    const { offers, acts, lifts, landings } = this.read(template, view);
    if (!user.isGM) this.mustKeepSecrets(user, template, view, viewOf);

    const open = offers.filter(
      ({ move }) => ![...ENGINE_MOVES, ...this.shunned].includes(move) && (move !== "start" || table.live.length < 2),
    );
    const isPlaying = at && user.isGM && table.live.some((each) => address(each) === at);
    assert(!isPlaying || due || open.length > 0, `${at} is stuck.`);
    // Among 64 squares, a piece and a place for it would hardly ever be hit by chance.
    const marked = landings.length > 0 ? landings : lifts;
    this.#isAtBoard = marked.length > 0 && offers.some(({ move }) => move === "move");
    if (marked.length > 0 && this.random(this.#isAtBoard ? 40 : 2) > 0) {
      const control = this.pick(marked);
      this.#actor = user;
      return control.act ? this.act(user, control) : this.make(user, control);
    }
    if (!at && acts.length > 0 && (open.length === 0 || this.random(2) === 0)) return this.act(user, this.pick(acts));
    if (open.length === 0) return;
    // By kind first, so that many seats do not crowd out the one button that leads on.
    const kinds = [...new Set(open.map(({ move }) => move))];
    const liked = kinds.filter((kind) => (this.#likes[kind] ??= this.random(5) < 3));
    // Several from one view: the later ones may have become illegal, and must then change nothing.
    for (let tries = 0; tries < 8; tries++) {
      const kind = this.pick(liked.length > 0 && this.random(12) > 0 ? liked : kinds);
      await this.make(user, this.pick(open.filter(({ move }) => move === kind)));
    }
  }

  /** Until that many moves have been accepted. */
  async play(moves) {
    for (let tries = 0; this.made.length < moves; tries++) {
      // A walk that shuns the only way in gets nowhere.
      if (tries > PATIENCE * (this.made.length + 1)) this.#likes = {};
      assert(tries < 10 * PATIENCE * (this.made.length + 1), `${this.subsystem.id} has nothing left to do.`);
      // As if the windows were opened anew, since a set-up can be edited into one that cannot begin.
      if (tries % 18 === 0 && !this.#isAtBoard) this.#drafts.clear();
      if (tries % 9 === 8)
        await this.table.write(SHEET + this.pick(this.picks).uuid, [{ path: HIT_POINTS, after: this.pick([0, 4, 9]) }]);
      if (tries % 36 === 0) for (const { uuid } of this.picks) await this.table.write(STATUS + uuid, [RISEN]);
      await this.step();
    }
    this.markers.mustNotLeak();
    this.readRecords();
    // On the campaign's own pages, a group is rightly a party.
    for (const uuid of this.oddities.slice(this.subsystem.witness ? 1 : 0, 2)) {
      const named = [...this.table.documents.keys()].filter((each) =>
        JSON.stringify(this.table.flags(each)).includes(uuid),
      );
      assert.deepEqual([this.table.flags(uuid), named], [{}, []], `${uuid} was taken for a person.`);
    }
    return this;
  }
}
