import { patched } from "../../engine/change";
import { address, type Target } from "../../engine/definition/procedure";
import { effectAt } from "../../engine/moves/effect-kinds";
import { refuse } from "../../engine/phrase";
import { covers, TABLE } from "../../engine/secrets/audience";
import { asStored, toStore } from "../../engine/secrets/secret-flags";
import { CAMPAIGN, type Store } from "../../engine/world";
import { catalog } from "../catalog";
import { EFFECTS } from "../documents/effects";
import { flagsOf, homeAt, writeFlags } from "../documents/homes";
import { createCampaignEntry, createPlayEntry } from "../documents/journal";
import { createMessage, makePublic, pointerOf, readersOf, rightfulCard } from "../documents/messages";
import { writeChronicle } from "../documents/pages";
import { rollTable } from "../documents/roll-tables";
import { throwDice, type Throw } from "../integrations/dice-so-nice";
import { MODULE, VERSION } from "../module";
import { answered } from "../wait";
import { notify } from "../words";
import { keysFor, world } from "../world";
import { noteWrite } from "./connection";

const RECENT_MESSAGES = 100;

export async function rollDice(count: number, faces: number): Promise<{ roll: Roll; faces: number[] }> {
  // A user who enters dice by hand would hold up every other move.
  const roll = await new Roll(`${count}d${faces}`).evaluate({ allowInteractive: false });
  return { roll, faces: roll.dice.flatMap(({ results }) => results.map(({ result }) => result)) };
}

export function inTime(write: Promise<unknown>): Promise<unknown> {
  noteWrite(write);
  return answered(write);
}

function cardsOf(target: Target) {
  return game.messages.filter(
    (message) => pointerOf(message) === address(target) && rightfulCard(message) !== undefined,
  );
}

/** The world with its writes. `guard` runs before each, and throws once this tab is no longer the one to write. */
export function storeFor(guard: () => void, unfinished: Store["unfinished"], roller = game.user.id): Store {
  const shown: Roll[] = [];
  const open: Throw[] = [];
  const dice: Store["dice"] = {
    async rollOpenly(count, faces, audience = TABLE) {
      const rolled = await dice.roll(count, faces);
      open.push(...shown.slice(-1).map((roll) => ({ roll, audience })));
      return rolled;
    },
    async roll(count, faces) {
      const rolled = await rollDice(count, faces);
      shown.push(rolled.roll);
      return rolled.faces;
    },
    async pick(items) {
      const [face = 1] = (await rollDice(1, items.length)).faces;
      return items[face - 1] ?? refuse("core.refused.notNow");
    },
  };
  const guarded =
    <Args extends unknown[]>(write: (...args: Args) => Promise<unknown>) =>
    async (...args: Args): Promise<void> => {
      guard();
      await inTime(write(...args));
    };

  return {
    ...world,
    version: VERSION,
    dice,
    rollTable,
    warn: notify,
    unfinished,
    newId: () => foundry.utils.randomID(),
    uuidFor: (lifetime, id) => `${lifetime === "play" ? "JournalEntry" : "ChatMessage"}.${id}`,

    recentChecks: () =>
      game.messages.contents.slice(-RECENT_MESSAGES).flatMap(({ flags, uuid }) => (MODULE in flags ? uuid : [])),

    write: guarded(async (uuid, changes) => {
      throwDice(uuid, open.splice(0), roller);
      const effect = effectAt(uuid);
      if (effect) return EFFECTS[effect.kind].write(effect.uuid, changes);
      const home = homeAt(uuid) ?? (uuid === CAMPAIGN ? await createCampaignEntry() : refuse("core.refused.gone"));
      // Only their own subsystems know which of these flags are secret.
      await catalog.load(catalog.keepersOf(patched(flagsOf(home), changes)));
      return writeFlags(
        home,
        toStore(world, () => keysFor(uuid), flagsOf(home), changes),
      );
    }),
    createPlay: guarded((id, title, flags) => {
      throwDice(`JournalEntry.${id}`, open.splice(0), roller);
      return createPlayEntry(id, title, asStored(world, flags));
    }),
    setLivePlays: guarded((plays) => game.settings.set(MODULE, "livePlays", plays.map(address))),
    writeChronicle: guarded(writeChronicle),
    hasCard: (target, audience) => cardsOf(target).some((card) => covers(readersOf(card), audience)),
    makePublic: guarded(makePublic),
    dropBuriedCards: guarded(async (target) => {
      const cards = cardsOf(target).filter((card) => card !== game.messages.contents.at(-1));
      const ids = cards.filter(({ author }) => game.user.isGM || author?.isSelf).map(({ id }) => id);
      if (ids.length > 0) await ChatMessage.deleteDocuments(ids);
    }),
    post: guarded(async ({ id, by, summary, audience, card, flags }) => {
      if (game.messages.has(id)) return;
      const ours = { ...flags, ...(card && { card: address(card) }), ...(flags && { roller }) };
      await createMessage({
        id,
        summary,
        audience,
        flags: ours,
        alias: by.isGM ? undefined : by.name,
        rolls: flags && shown,
      });
    }),
  };
}
