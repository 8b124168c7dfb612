// A table of its own for the example. All that is written to it stays in this object.
import { patched } from "../../engine/change";
import { CORE } from "../../engine/definition/catalog";
import type { Target } from "../../engine/definition/procedure";
import { phrase } from "../../engine/phrase";
import { CAMPAIGN, type ActorInfo, type Store, type User } from "../../engine/world";
import { VERSION } from "../module";
import { storeFor } from "../referee/store";
import { explain, say } from "../words";
import { world } from "../world";

const nothing = () => Promise.resolve();

export function exampleTable(subsystem: string) {
  const gm: User = { id: "gm", name: say(phrase("core.theGm")), isGM: true, online: true };
  const player: User = { id: "player", name: say(phrase("core.example.player")), isGM: false, online: true };
  const actors = [phrase("core.example.first"), phrase("core.example.second")]
    .map(say)
    .map((name, index): ActorInfo => ({
      uuid: `Actor.example${index}`,
      name,
      trueName: name,
      img: null,
      faces: [],
      isHidden: false,
      isCharacter: true,
      players: [player.id],
    }));
  const flags = new Map<string, unknown>([CAMPAIGN, ...actors.map(({ uuid }) => uuid)].map((uuid) => [uuid, {}]));
  const actor = (uuid: string) => actors.find((each) => each.uuid === uuid);
  const { dice } = storeFor(() => undefined, explain);
  let plays: readonly Target[] = [];

  const store: Store = {
    ...world,
    version: VERSION,
    dice: { ...dice, rollOpenly: (count, faces) => dice.roll(count, faces) },
    isOn: (id) => id === CORE || id === subsystem,
    users: () => [gm, player],
    flags: (uuid) => flags.get(uuid),
    nameOf: (uuid) => actor(uuid)?.name,
    actor,
    actors: () => actors,
    owns: ({ isGM }, uuid) => isGM || actor(uuid) !== undefined,
    sees: () => true,
    holders: () => actors.map(({ uuid }) => uuid),
    facts: (uuid) => ({ level: 3, strMod: 1, chaMod: uuid.endsWith("0") ? 2 : 0, intimidationBonus: 0 }),
    targets: () => [],
    systemParty: () => [],
    events: () => [],
    edits: () => [],
    rollTables: () => [],
    livePlays: () => [...plays],
    playerHand: () => "none",
    newId: () => foundry.utils.randomID(),
    uuidFor: (_, id) => `JournalEntry.${id}`,
    recentChecks: () => [],
    hasCard: () => true,
    rollTable: () => Promise.resolve(undefined),
    warn: () => undefined,
    unfinished: explain,
    write: (uuid, changes) => Promise.resolve(void flags.set(uuid, patched(flags.get(uuid), changes))),
    createPlay: (id, _, own) => Promise.resolve(void flags.set(`JournalEntry.${id}`, own)),
    setLivePlays: (live) => Promise.resolve(void (plays = live)),
    writeChronicle: nothing,
    makePublic: nothing,
    dropBuriedCards: nothing,
    post: nothing,
  };
  return { store, gm, player, actors };
}
