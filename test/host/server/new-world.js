import { DEFAULT_TOKEN } from "../common/constants.js";
import { TYPES, withDefaults } from "../common/schema.js";
import { randomID } from "../common/utils.js";
import { sampleActors, SAMPLE_TOKENS } from "../sample/party.js";
import { sampleUsers } from "../sample/users.js";
import { readActors } from "./actor-files.js";

const CELL = 100;
const isCharacter = (actor) => ["character", "player"].includes(actor.type.toLowerCase());

function tokenOf(actor, [column, row, hidden = false]) {
  const { name, actorLink, disposition, texture } = actor.prototypeToken;
  const src = texture.src && texture.src !== DEFAULT_TOKEN ? texture.src : actor.img;
  const place = { x: column * CELL, y: row * CELL, hidden };
  return { name: name || actor.name, actorId: actor._id, actorLink, disposition, texture: { src }, ...place };
}

function fillHotbar(world, module) {
  const [gm] = world.users;
  const macros = module.packs.filter(({ type }) => type === "Macro").flatMap(({ documents }) => documents);
  for (const [index, data] of macros.sort((a, b) => (a.sort ?? 0) - (b.sort ?? 0)).entries()) {
    const macro = withDefaults("Macro", { ...data, _id: randomID(), author: gm._id, folder: null });
    world.macros.push(macro);
    if (index < 50) gm.hotbar[index + 1] = macro._id;
  }
}

export function newWorld({ system, actors: actorsDir, scene, hotbar }, module) {
  const world = { id: "stand-in", system };
  for (const { collection } of Object.values(TYPES)) if (collection) world[collection] = [];
  world.users = sampleUsers();
  world.actors = actorsDir ? readActors(actorsDir, system) : sampleActors(system);

  const players = world.users.filter(({ role }) => role === 1);
  for (const [index, actor] of world.actors.filter(isCharacter).entries()) {
    const player = players[index % players.length];
    actor.ownership[player._id] = 3;
    player.character ??= actor._id;
  }
  if (scene) {
    // Tokens keep to the left, where windows seldom cover them.
    const columns = Math.max(3, Math.ceil(world.actors.length / 5));
    const tokens = world.actors.flatMap((actor, index) => {
      const places = actorsDir ? [[index % columns, Math.floor(index / columns)]] : SAMPLE_TOKENS[actor.name];
      return places.map((place) => tokenOf(actor, place));
    });
    world.scenes.push(withDefaults("Scene", { _id: "SampleScene00001", name: "The Taproom", active: true, tokens }));
  }
  if (hotbar) fillHotbar(world, module);
  return world;
}
