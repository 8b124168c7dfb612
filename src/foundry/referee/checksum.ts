import { isTree, valueAt } from "../../engine/change";
import { dayOf } from "../../engine/clock";
import { hashOf } from "../../engine/hash";
import { MODULE } from "../module";
import { world } from "../world";

const SETTINGS = ["off", "livePlays", "gms", "book", "lock"] as const;

function inOrder(_: string, value: unknown): unknown {
  return isTree(value) ? Object.fromEntries(Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1))) : value;
}

/** Of what our moves read, as this page has it. Every page is sent the same, so all that have missed nothing agree. */
export function checksum(): string {
  const tokens = game.scenes.contents.flatMap((scene) => scene.tokens.contents);
  const byUuid = <Each extends { uuid: string }>(all: Each[], read: (each: Each) => unknown) =>
    Object.fromEntries(all.map((each) => [each.uuid, read(each)]));
  const held = [
    SETTINGS.map((key) => game.settings.get(MODULE, key)),
    dayOf(world.clock()),
    byUuid([...game.journal, ...game.actors, ...game.users, ...game.messages], ({ flags }) => valueAt(flags, [MODULE])),
    byUuid(game.actors.contents, ({ _stats }) => _stats.modifiedTime),
    byUuid(tokens, (token) => valueAt(token, ["_source", "delta", "flags", MODULE])),
  ];
  return hashOf(JSON.stringify(held, inOrder));
}
