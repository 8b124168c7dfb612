// The engine's ports in memory, with scripted dice, so that rules are tested through their real moves.
import { patched } from "../../src/engine/change";
import { address, targetAt } from "../../src/engine/definition/procedure";
import { BIRTH, DRAWN, PAGE, SHEET, STATUS, TIME } from "../../src/engine/moves/effect-kinds";
import { run } from "../../src/engine/moves/run";
import { tidy } from "../../src/engine/moves/tidy";
import { covers, TABLE } from "../../src/engine/secrets/audience";
import { reveal } from "../../src/engine/secrets/reveal";
import { sealHash } from "../../src/engine/secrets/seals";
import { unboxed } from "../../src/engine/secrets/secret";
import { asStored, toStore, withSecrets } from "../../src/engine/secrets/secret-flags";
import { newestEntry } from "../../src/engine/storage/ledger";
import { loadTarget } from "../../src/engine/storage/load";
import { panel } from "../../src/engine/view/panel";
import { CAMPAIGN, LIKENESS, modelOf, USER } from "../../src/engine/world";
import { catalog } from "../../src/registry";
import { editsFor, gearOf, readFacts } from "../../src/systems";
import { runThroughCrashes } from "./crashes.js";
import { say } from "./words.js";

export const DAY = 86_400;
export const [gm, ann, bob] = ["gm", "ann", "bob"].map((id) => ({ id, name: id, isGM: id === "gm", online: true }));

const UNWATCHED = () => {};
const keyNamed = (id) => ({ id, bytes: new Uint8Array(32).fill(id.charCodeAt(0)) });
const throughJson = (value) => JSON.parse(JSON.stringify(value));

export class Table {
  catalog = catalog;
  version = "test";
  now = 0;
  off = [];
  live = [];
  documents = new Map([
    [CAMPAIGN, { name: "book", flags: {} }],
    ...[gm, ann, bob].map(({ id }) => [USER + id, { name: id, flags: {} }]),
  ]);
  posts = [];
  /** The dice that were thrown in 3D, as `{faces, audience}`. */
  thrown = [];
  leftOver = [];
  chronicles = new Map();
  /** The next dice or cards. When they run out, `random` decides. */
  script = [];
  random = () => {
    throw new Error("The dice were not scripted.");
  };
  /** Called before each write; a test may throw from it. */
  beforeWrite = UNWATCHED;
  /** The kinds of move that have been cut off at every write here. */
  survived = new Set();
  ids = 0;

  dice = {
    roll: async (count, faces) => Array.from({ length: count }, () => this.script.shift() ?? this.random(faces) + 1),
    rollOpenly: async (count, sides, audience = TABLE) => {
      const faces = await this.dice.roll(count, sides);
      this.thrown.push({ faces, audience });
      return faces;
    },
    pick: async (items) => {
      const card = this.script.shift() ?? items[this.random(items.length)];
      if (!items.includes(card)) throw new Error(`${card} is not in the deck.`);
      return card;
    },
  };

  /** In `tables`: the one text that a table always gives, or what `addTable` puts there. */
  rollTable = async (uuid) => {
    const table = this.tables.get(uuid);
    if (typeof table !== "string") return table?.();
    const texts = this.results.get(uuid) ?? [{ from: 1, to: 1, text: table }];
    const rows = texts.map(({ text, ...range }, id) => ({ id: `r${id}`, ...range, read: async () => text }));
    return { name: uuid, usesUp: false, roll: async () => 1, rows };
  };

  /** With a row for each face of a die. A row that is a table's UUID leads there. */
  addTable(name, texts, { usesUp = false } = {}) {
    const uuid = `RollTable.${name}`;
    this.documents.set(DRAWN + uuid, { flags: Object.fromEntries(texts.map((_, id) => [`r${id}`, false])) });
    this.tables.set(uuid, () => ({
      name,
      usesUp,
      roll: async () => (await this.dice.roll(1, texts.length))[0],
      rows: texts.map((text, id) => ({
        id: `r${id}`,
        from: id + 1,
        to: id + 1,
        isDrawn: this.stored(DRAWN + uuid)[`r${id}`],
        table: text,
        read: async () => text,
      })),
    }));
    return uuid;
  }

  warnings = [];
  warn = (words) => void this.warnings.push(say(words));

  /** A `sheet` is a dnd5e character's `{system, items}`, with the items by id. `more` is for its true name and its token. */
  addActor(name, { owner, flags = {}, facts = {}, isCharacter = true, sheet, ...more } = {}) {
    const uuid = `Actor.${name}`;
    if (sheet) this.documents.set(SHEET + uuid, { flags: { items: {}, ...sheet } });
    this.documents.set(STATUS + uuid, { flags: { isDefeated: false } });
    this.documents.set(uuid, {
      name,
      flags,
      facts,
      actor: {
        uuid,
        name,
        img: null,
        trueName: name,
        faces: [],
        isHidden: false,
        isCharacter,
        players: owner ? [owner.id] : [],
        ...more,
      },
    });
    return uuid;
  }

  clock = () => ({ now: this.now, secondsPerDay: DAY, daysPerWeek: 7, weeksPerMoon: 4, daysPerYear: 365 });
  say = say;
  system = () => "dnd5e";
  date = () => undefined;
  moduleDate = () => undefined;
  sighting = () => undefined;
  time = 0;
  serverTime = () => this.time;
  realTime = () => this.ids;
  systemParty = () => [];
  targets = () => [];
  events = () => this.#eventsIn(this.flags);
  #eventsIn = (flags) => [...this.documents.keys()].map((uuid) => ({ uuid, events: flags(uuid)?.events ?? {} }));
  vault = new Map();
  keptChoice = () => undefined;
  held = { current: "00", held: [keyNamed("00")] };
  keys = () => this.held;
  tables = new Map();
  rollTables = () => [...this.tables.keys()].map((uuid) => ({ uuid, name: uuid }));
  results = new Map();
  rowsOfTable = (uuid) => this.results.get(uuid) ?? [];
  gear = (uuid) => (this.liveActor(uuid) ? gearOf("dnd5e", this.liveActor(uuid)) : []);
  users = () => [gm, ann, bob];
  self = () => gm;
  holders = () => [...this.documents.keys()].filter((uuid) => /^(Actor|Scene|User)\./.test(uuid));
  recentChecks = () => [...this.documents.keys()].filter((uuid) => uuid.startsWith("ChatMessage.")).slice(-100);
  isOn = (subsystem) => !this.off.includes(subsystem);
  flags = (uuid) => withSecrets(this.keys, this.stored(uuid), this.catalog);
  /** As every browser receives them. */
  stored = (uuid) =>
    uuid === TIME
      ? { worldTime: this.now }
      : (this.documents.get(uuid)?.flags ?? (uuid.startsWith(PAGE) ? {} : undefined));
  sees = (user, uuid) => this.owns(user, uuid) || (this.documents.get(uuid)?.seenBy?.includes(user) ?? false);
  nameOf = (uuid) => (this.actor(uuid) ?? this.documents.get(uuid) ?? this.creature(uuid))?.name;
  owns = (user, uuid) => user.isGM || uuid === USER + user.id || (this.actor(uuid)?.players.includes(user.id) ?? false);
  actor = (uuid) => this.documents.get(uuid)?.actor;
  actors = () => [...this.documents.values()].flatMap(({ actor }) => actor ?? []);
  /** By UUID: the faces of actors in compendiums. */
  compendium = new Map();
  creature = (uuid) => {
    const model = uuid.startsWith(LIKENESS) && this.actor(modelOf(uuid));
    return model ? { name: model.name, img: model.img } : this.compendium.get(uuid);
  };
  liveActor = (uuid) => {
    const { system, items } = this.flags(SHEET + uuid) ?? {};
    return system && { type: "character", system, items: Object.entries(items).map(([id, item]) => ({ id, ...item })) };
  };
  facts = (uuid) => ({
    ...(this.liveActor(uuid) && readFacts("dnd5e", this.liveActor(uuid))),
    ...this.documents.get(modelOf(uuid))?.facts,
  });
  edits = (uuid, deed) => (this.liveActor(uuid) ? editsFor("dnd5e", this.liveActor(uuid), deed) : []);
  livePlays = () => this.live;
  playerHand = (uuid) => this.documents.get(uuid)?.playerHand ?? "none";
  unfinished = (error) => void this.leftOver.push(error);
  newId = () => `id${String(++this.ids).padStart(14, "0")}`;
  uuidFor = (lifetime, id) => `${lifetime === "play" ? "JournalEntry" : "ChatMessage"}.${id}`;
  hasCard = (target, audience = []) =>
    this.posts.some((post) => post.card && address(post.card) === address(target) && covers(post.audience, audience));

  /** The world in a user's own browser, where only a GM has the keys. */
  browserOf(user) {
    if (user.isGM) return this;
    const keys = () => ({ current: this.held.current, held: [] });
    const flags = (uuid) => withSecrets(keys, this.stored(uuid));
    return { ...this, keys, self: () => user, flags, events: () => this.#eventsIn(flags) };
  }

  async write(uuid, changes) {
    this.beforeWrite(uuid, changes);
    if (uuid.startsWith(BIRTH)) {
      const { name, owner, scores, flags } = throughJson(changes[0].after);
      const born = this.addActor(uuid.slice(BIRTH.length), {
        owner: owner && { id: owner },
        flags: { ...flags, scores },
      });
      return void (this.documents.get(born).name = this.actor(born).name = this.actor(born).trueName = name);
    }
    const sent = throughJson(changes.map(({ path, after }) => ({ path, after })));
    const flags = patched(this.stored(uuid), toStore(this, this.keys, this.stored(uuid), sent));
    if (uuid === TIME) this.now = flags.worldTime;
    else this.documents.set(uuid, { ...this.documents.get(uuid), flags });
  }

  async dropBuriedCards(target) {
    const isCard = ({ card }) => card && address(card) === address(target);
    this.posts = this.posts.filter((post) => !isCard(post) || post === this.posts.at(-1));
  }

  async createPlay(id, title, flags) {
    this.beforeWrite("play");
    this.documents.set(this.uuidFor("play", id), { name: say(title), flags: asStored(this, throughJson(flags)) });
  }

  async makePublic(uuid, summary) {
    this.beforeWrite("post");
    this.posts = this.posts.map((post) => (post.card?.uuid === uuid ? { ...post, summary, audience: TABLE } : post));
  }

  async setLivePlays(plays) {
    this.beforeWrite("live");
    this.live = [...plays];
  }

  async writeChronicle(uuid, chronicle) {
    this.beforeWrite("chronicle");
    this.chronicles.set(uuid, chronicle);
  }

  async post(post) {
    this.beforeWrite("post");
    if (this.posts.some(({ id }) => id === post.id)) return;
    if (post.flags)
      this.documents.set(this.uuidFor("check", post.id), { flags: asStored(this, throughJson(post.flags)) });
    this.posts.push(post);
  }

  load = (at) => loadTarget(this, targetAt(at));
  state = (at) => this.load(at).state;
  panel = (user, at) => panel({ world: this.browserOf(user), user }, this.load(at).procedure, targetAt(at).uuid);
  tidy = () => tidy(this, gm);

  request(at, move, { subject = "", cause, rollMode, ...payload } = {}) {
    const step = at.endsWith("@new") ? "" : this.load(at).head.step;
    return {
      id: this.newId(),
      version: this.version,
      at,
      step,
      move,
      subject,
      cause,
      rollMode,
      payload: throughJson(payload),
    };
  }

  /** Unless a test watches the writes itself, each kind of move with effects is also put through every crash. */
  send = async (...move) =>
    this.beforeWrite === UNWATCHED ? runThroughCrashes(this, ...move) : address(await run(this, ...move));
  start = (user, procedure, options) => this.send(user, this.request(`${procedure}@new`, "start", options));
  move = async (user, at, move, options) => this.send(user, this.request(at, move, options));

  /** Seals a choice as a browser would, but without checking it first. */
  seal(user, at, seat, choice) {
    const opening = { text: JSON.stringify(choice), salt: this.newId() };
    const hash = sealHash(this.load(at), seat, opening);
    this.vault.set(hash, opening);
    return this.move(user, at, "seal", { subject: seat, hashes: { [seat]: hash } });
  }

  open(at) {
    const hashes = Object.values(this.load(at).head.seals).map(({ hash }) => hash);
    return reveal(this, gm, targetAt(at), new Map(hashes.map((hash) => [hash, this.vault.get(hash)])));
  }

  async choose(at, choices) {
    for (const [seat, choice] of Object.entries(choices)) await this.seal(gm, at, seat, choice);
    await this.open(at);
  }

  undo(at, user = gm) {
    const { flags, procedure, head } = this.load(at);
    return this.move(user, at, "undo", { subject: newestEntry(flags, procedure.id, head)?.id ?? "" });
  }

  /** As when a new key has been made in this browser. */
  lock(id = "aa") {
    this.held = { current: id, held: [...this.held.held, keyNamed(id)] };
  }

  /** A state as the API gives it to a user. */
  seen = (user, at) => unboxed({ world: this, user }, this.state(at));

  /** Everything stored, for asserting that nothing changed. */
  snapshot = () => throughJson([[...this.documents], this.live, this.posts, this.now]);
}

/** The key of the refusal that a move ends in. */
export function refusal(move) {
  return move.then(
    () => "accepted",
    (error) => error.reason?.key ?? Promise.reject(error),
  );
}
