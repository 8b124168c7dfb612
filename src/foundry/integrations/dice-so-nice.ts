import { valueAt } from "../../engine/change";
import { isAmong, type Audience } from "../../engine/secrets/audience";
import { changed } from "../changes";
import { flagsOf } from "../documents/homes";
import { isByGm } from "../documents/trust";
import { transport } from "../referee/socket";
import { pause } from "../wait";
import { world } from "../world";

/*
 * With Dice So Nice, each browser throws a move's open dice for itself, and keeps what the move changed off its screen
 * until they have landed there. The move is saved meanwhile, so no dice hold up the referee.
 */

/** In a tab that is out of sight, dice never land. */
const PATIENCE = 6000;
const MOST_ROLLS = 20;

/** By the document that the move was made on. */
const rolling = new Map<string, Promise<unknown>>();

export function isRollingOn(uuids: ReadonlySet<string>): boolean {
  return [...rolling.keys()].some((uuid) => uuids.has(uuid));
}

export async function diceLanded(): Promise<void> {
  await Promise.all(rolling.values());
}

function watch(uuid: string, rolls: readonly string[], roller: string): void {
  const dice3d = valueAt(game, ["dice3d"]);
  const show = valueAt(dice3d, ["showForRoll"]);
  if (typeof show !== "function" || document.hidden) return;
  const user = game.users.get(roller);
  const tosses = rolls.map(
    async (json): Promise<unknown> => await Reflect.apply(show, dice3d, [Roll.fromJSON(json), user]),
  );
  const landed = Promise.race([Promise.allSettled(tosses), pause(PATIENCE)]).then(() => {
    if (rolling.get(uuid) !== landed) return;
    rolling.delete(uuid);
    changed(uuid);
  });
  rolling.set(uuid, landed);
}

export interface Throw {
  roll: Roll;
  audience: Audience;
}

/** Call just before the write that these dice decide, so that every browser hears of those that it may see first. */
export function throwDice(uuid: string, thrown: readonly Throw[], roller: string): void {
  if (thrown.length === 0 || !game.modules.get("dice-so-nice")?.active) return;
  for (const user of world.users().filter(({ online }) => online)) {
    const seen = thrown.filter(({ audience }) => isAmong(user, audience)).slice(0, MOST_ROLLS);
    const rolls = seen.map(({ roll }) => JSON.stringify(roll));
    if (rolls.length === 0) continue;
    transport.emit({ kind: "dice", tab: transport.tab, uuid, roller, rolls }, [user.id]);
    if (user.id === game.user.id) watch(uuid, rolls, roller);
  }
}

export function startWatchingDice(): void {
  transport.onSignal((signal, sender) => {
    if (signal.kind === "dice" && signal.tab !== transport.tab && (sender.isGM || !game.users.activeGM))
      watch(signal.uuid, signal.rolls, signal.roller);
  });
  // A message's dice wear its author's colours, and the referee is the author of everyone's checks.
  Hooks.on("diceSoNiceRollStart", (id, context) => {
    const message = game.messages.get(id ?? "");
    const roller = message && isByGm(message) && valueAt(flagsOf(message), ["roller"]);
    if (typeof roller === "string") context.user = game.users.get(roller) ?? context.user;
  });
}
