import { CAMPAIGN_PAGES } from "../../engine/definition/catalog";
import { targetAt } from "../../engine/definition/procedure";
import { Referee, type Tab } from "../../engine/moves/referee";
import type { Request } from "../../engine/moves/request";
import { Sender } from "../../engine/moves/sender";
import { phrase } from "../../engine/phrase";
import { GMS } from "../../engine/secrets/audience";
import { storedChunks } from "../../engine/storage/ledger";
import { changed, REFEREE } from "../changes";
import { loadNamedIn } from "../documents/compendiums";
import { createMessage, WELCOME } from "../documents/messages";
import { loadProcedure, loadSubsystems } from "../loading";
import { MODULE } from "../module";
import { pause } from "../wait";
import { showChat } from "../windows/sidebar";
import { explain } from "../words";
import { world } from "../world";
import { isBehind, isSound } from "./connection";
import { transport } from "./socket";
import { storeFor } from "./store";

async function prepare(request?: Request): Promise<void> {
  await loadSubsystems();
  if (!request) return;
  const { procedure, uuid } = targetAt(request.at);
  await Promise.all([
    loadSubsystems([CAMPAIGN_PAGES]),
    loadProcedure(procedure),
    loadNamedIn([request.payload, storedChunks(world.flags(uuid), procedure)]),
  ]);
}

const tab: Tab = {
  transport,
  self: () => world.self(),
  activeGm: () => game.users.activeGM?.id ?? undefined,
  connection: () => (isSound() ? "sound" : isBehind() ? "behind" : "doubtful"),
  claimant: () => game.user.getFlag(MODULE, "referee"),
  claim: () => game.user.setFlag(MODULE, "referee", transport.tab),
  store: storeFor,
  prepare,
  explain,
  pause,
  now: () => performance.now(),
};

export const referee = new Referee(tab);
export const sender = new Sender(tab, referee);

async function welcome(): Promise<void> {
  if (game.settings.get(MODULE, "welcomed")) return;
  await game.settings.set(MODULE, "welcomed", true);
  await game.settings.set(MODULE, "asking", true);
  await createMessage({
    id: foundry.utils.randomID(),
    summary: phrase("core.welcome.plain"),
    audience: GMS,
    flags: { card: WELCOME },
  });
  showChat();
}

export function startRefereeing(): void {
  referee.afterClaim(() => Promise.resolve(changed(REFEREE)));
  referee.afterClaim(welcome);
  window.addEventListener("pagehide", () => referee.resign());
  referee.start();
}
