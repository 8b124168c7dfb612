import type { Tree } from "../../engine/change";
import { CAMPAIGN_PAGES } from "../../engine/definition/catalog";
import { targetAt } from "../../engine/definition/procedure";
import { STALE } from "../../engine/moves/request";
import { phrase, refuse } from "../../engine/phrase";
import { showChronicle } from "../documents/journal";

import { begin, perform } from "../entry-points/shortcuts";
import { openManual } from "../documents/manual";
import { fetched, tryAgain } from "../loading";
import { chooseKind } from "./first-run";
import { send } from "../referee/send";
import { transport } from "../referee/socket";
import { notify } from "../words";
import {
  openBackup,
  openCharacter,
  openLauncher,
  openOn,
  openPassphrase,
  openSubsystem,
  openSystem,
  pin,
  preparing,
} from "./open";
import { glanceAt, panelAt } from "./panels";

function nudge(at: string): void {
  const { waiting } = glanceAt(targetAt(at));
  if (!waiting) return;
  transport.emit(
    { kind: "nudge", at },
    waiting.userIds.filter((id) => id !== game.user.id),
  );
  notify(phrase("core.prompt.nudged", { names: waiting.names }), "info");
}

/** A follow-up of several moves, or one that opens a window. The subject is its id, a dot, and its card's address. */
async function follow(subject: string): Promise<void> {
  const [, id, at = ""] = /^(.*)\.([\w-]+@[\w.-]+)$/s.exec(subject) ?? [];
  const followUp = panelAt(targetAt(at)).followUps?.find((each) => each.id === id) ?? refuse(STALE);
  for (const offer of followUp.offers) await send(offer);
  if (followUp.opens) await openSubsystem(followUp.to, followUp.opens);
}

/** What any card or window can do besides making a move. */
export function commonAct(name: string, subject: string, payload: Tree = {}): unknown {
  switch (name) {
    case "open":
      return openSubsystem(subject, payload);
    case "perform":
      return perform(subject);
    case "resume":
      return openOn(targetAt(subject));
    case "launcher":
      return openLauncher();
    case "manual":
      return openManual(subject);
    case "example":
      return fetched(import("../example/window")).then(({ openExample }) => openExample());
    case "chooseKind":
      return chooseKind(subject);
    case "system":
      return openSystem();
    case "backup":
      return openBackup();
    case "character":
      return openCharacter(subject || undefined);
    case "campaign":
      return openSubsystem(CAMPAIGN_PAGES, { ...payload, tab: subject });
    case "saveForLater":
      return preparing().then(({ saveForLater }) => saveForLater(subject, payload));
    case "startPrepared":
      return begin(subject);
    case "pin":
      return pin(subject);
    case "secrets":
      return openPassphrase();
    case "chronicle":
      return showChronicle(targetAt(subject).uuid);
    case "follow":
      return follow(subject);
    case "tryAgain":
      return tryAgain();
    case "nudge":
      return nudge(subject);
    default:
      throw new Error(`No act is called "${name}"`);
  }
}
