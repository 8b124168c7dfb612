// The engine's ports in memory, with scripted dice, so that rules are tested through their real moves.
import { patched } from "../../src/engine/change";
import { newestEntry } from "../../src/engine/ledger";
import { loadTarget } from "../../src/engine/load";
import { panel } from "../../src/engine/panel";
import { address, targetAt } from "../../src/engine/procedure";
import { reveal } from "../../src/engine/reveal";
import { run, tidy } from "../../src/engine/run";
import { sealHash } from "../../src/engine/seals";
import { unboxed } from "../../src/engine/secret";
import { BIRTH, BOOK, PAGE, SHEET, STATUS, TIME, USER } from "../../src/engine/world";
import { catalog } from "../../src/registry";
import { editsFor, readFacts } from "../../src/systems";
import { gearOf } from "../../src/systems/gear";
import { say } from "./words.js";

export const DAY = 86_400;
export const [gm, ann, bob] = ["gm", "ann", "bob"].map((id) => ({ id, name: id, isGM: id === "gm", online: true }));

const throughJson = (value) => JSON.parse(JSON.stringify(value));

export class Table {
  catalog = catalog;
  version = "test";
  now = 0;
  off = [];
  live = [];
  documents = new Map([
    [BOOK, { name: "book", flags: {} }],
    ...[gm, ann, bob].map(({ id }) => [USER + id, { name: id, flags: {} }]),
  ]);
  posts = [];
  leftOver = [];
  chronicles = new Map();
  /** The next dice or cards. When they run out, `random` decides. */
  script = [];
  random = () => {
    throw new Error("The dice were not scripted.");
  };
  /** Called before each write; a test may throw from it. */
  beforeWrite = () => {};
  #ids = 0;

  dice = {
    roll: async (count, faces) => Array.from({ length: count }, () => this.script.shift() ?? this.random(faces) + 1),
    rollOpenly: (count, faces) => this.dice.roll(count, faces),
    pick: async (items) => {
      const card = this.script.shift() ?? items[this.random(items.length)];
      if (!items.includes(card)) throw new Error(`${card} is not in the deck.`);
      return card;
    },
    draw: async (uuid) => this.tables.get(uuid) ?? "",
  };

  /** A `sheet` is a dnd5e character's `{system, items}`, with the items by id. */
  addActor(name, { owner, flags = {}, facts = {}, isCharacter = true, sheet } = {}) {
    const uuid = `Actor.${name}`;
    if (sheet) this.documents.set(SHEET + uuid, { flags: { items: {}, ...sheet } });
    this.documents.set(STATUS + uuid, { flags: { isDefeated: false } });
    this.documents.set(uuid, {
      name,
      flags,
      facts,
      actor: { uuid, name, img: null, isCharacter, players: owner ? [owner.id] : [] },
    });
    return uuid;
  }

  clock = () => ({ now: this.now, secondsPerDay: DAY, daysPerWeek: 7, weeksPerMoon: 4, daysPerYear: 365 });
  say = say;
  system = () => "dnd5e";
  date = () => undefined;
  sighting = () => undefined;
  time = 0;
  serverTime = () => this.time;
  vault = new Map();
  keptChoice = () => undefined;
  held = { current: null, held: [] };
  keys = () => this.held;
  tables = new Map();
  rollTables = () => [...this.tables.keys()].map((uuid) => ({ uuid, name: uuid }));
  results = new Map();
  rowsOfTable = (uuid) => this.results.get(uuid) ?? [];
  gear = (uuid) => (this.liveActor(uuid) ? gearOf(this.liveActor(uuid)) : []);
  users = () => [gm, ann, bob];
  isOn = (subsystem) => !this.off.includes(subsystem);
  flags = (uuid) =>
    uuid === TIME
      ? { worldTime: this.now }
      : (this.documents.get(uuid)?.flags ?? (uuid.startsWith(PAGE) ? {} : undefined));
  sees = (user, uuid) => this.owns(user, uuid) || (this.documents.get(uuid)?.seenBy?.includes(user) ?? false);
  nameOf = (uuid) => this.documents.get(uuid)?.name;
  owns = (user, uuid) => user.isGM || uuid === USER + user.id || (this.actor(uuid)?.players.includes(user.id) ?? false);
  actor = (uuid) => this.documents.get(uuid)?.actor;
  actors = () => [...this.documents.values()].flatMap(({ actor }) => actor ?? []);
  liveActor = (uuid) => {
    const { system, items } = this.flags(SHEET + uuid) ?? {};
    return system && { type: "character", system, items: Object.entries(items).map(([id, item]) => ({ id, ...item })) };
  };
  facts = (uuid) => ({
    ...(this.liveActor(uuid) && readFacts("dnd5e", this.liveActor(uuid))),
    ...this.documents.get(uuid)?.facts,
  });
  edits = (uuid, deed) => (this.liveActor(uuid) ? editsFor("dnd5e", this.liveActor(uuid), deed) : []);
  livePlays = () => this.live;
  playerHand = (uuid) => this.documents.get(uuid)?.playerHand ?? "none";
  unfinished = (error) => void this.leftOver.push(error);
  newId = () => `id${String(++this.#ids).padStart(14, "0")}`;
  uuidFor = (lifetime, id) => `${lifetime === "play" ? "JournalEntry" : "ChatMessage"}.${id}`;
  hasCard = (target) => this.posts.some(({ card }) => card && address(card) === address(target));

  async write(uuid, changes) {
    this.beforeWrite(uuid, changes);
    if (uuid.startsWith(BIRTH)) {
      const { name, owner, scores, flags } = throughJson(changes[0].after);
      const born = this.addActor(uuid.slice(BIRTH.length), {
        owner: owner && { id: owner },
        flags: { ...flags, scores },
      });
      return void (this.documents.get(born).name = this.actor(born).name = name);
    }
    const flags = patched(this.flags(uuid), throughJson(changes.map(({ path, after }) => ({ path, after }))));
    if (uuid === TIME) this.now = flags.worldTime;
    else this.documents.set(uuid, { ...this.documents.get(uuid), flags });
  }

  async dropBuriedCards(target) {
    const isCard = ({ card }) => card && address(card) === address(target);
    if (!isCard(this.posts.at(-1) ?? {})) this.posts = this.posts.filter((post) => !isCard(post));
  }

  async createPlay(id, title, flags) {
    this.beforeWrite("play");
    this.documents.set(this.uuidFor("play", id), { name: say(title), flags: throughJson(flags) });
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
    this.posts.push(post);
    if (post.flags) this.documents.set(this.uuidFor("check", post.id), { flags: throughJson(post.flags) });
  }

  load = (at) => loadTarget(this, targetAt(at));
  state = (at) => this.load(at).state;
  panel = (user, at) => panel({ world: this, user }, this.load(at).procedure, targetAt(at).uuid);
  tidy = () => tidy(this, gm);

  request(at, move, { subject = "", cause, ...payload } = {}) {
    const step = at.endsWith("@new") ? "" : this.load(at).head.step;
    return { id: this.newId(), version: this.version, at, step, move, subject, cause, payload: throughJson(payload) };
  }

  send = async (user, request, alone) => address(await run(this, user, request, alone));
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

  /** As when a passphrase has been set in this browser. */
  lock(id = "aa") {
    this.held = { current: id, held: [...this.held.held, { id, bytes: new Uint8Array(32).fill(id.charCodeAt(0)) }] };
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
