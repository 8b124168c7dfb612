import type { Client, Side, Source } from "../../engine/definition/screen";
import { LIMITS } from "../../engine/limits";
import { pointing, type Token } from "../../parts/people/pointing";
import { noteRead, SELECTION } from "../changes";
import { send } from "../referee/send";
import { breathe } from "../wait";
import { pin } from "./open";
import { copy, explain, notify, say } from "../words";
import { viewer, world } from "../world";

function sideOf(token: TokenDocument.Implementation | null): Side {
  const { FRIENDLY, HOSTILE } = CONST.TOKEN_DISPOSITIONS;
  if (token?.disposition !== HOSTILE) return token?.disposition === FRIENDLY ? "friendly" : "neutral";
  // Hostile is Foundry's default, so of a player's character it says something only if this token was changed to it.
  const { actor } = token;
  const info = actor?.prototypeToken.disposition === HOSTILE && actor.uuid ? world.actor(actor.uuid) : undefined;
  return info?.isCharacter && info.players.length > 0 ? "friendly" : "hostile";
}

function tokenOf(
  token: TokenDocument.Implementation | null,
  actor = token?.actor,
  isHidden = token?.hidden ?? false,
): Token[] {
  const name = (token?.name || actor?.name)?.trim().slice(0, LIMITS.name);
  return name ? [{ name, uuid: actor?.uuid ?? null, side: sideOf(token), isHidden }] : [];
}

function tokensIn(source: Exclude<Source, "party">): Token[] {
  if (source === "tracked")
    return (game.combat?.combatants.contents ?? []).flatMap(({ token, actor, hidden }) =>
      tokenOf(token, actor, hidden || token?.hidden),
    );
  if (source === "selected") noteRead(SELECTION);
  const selected = canvas?.ready ? (canvas.tokens?.controlled ?? []) : [];
  return (source === "selected" ? selected : [...game.user.targets]).flatMap(({ document }) => tokenOf(document));
}

export function client(): Client {
  return {
    ...viewer(),
    ...pointing(viewer(), tokensIn),
    breathe,
    say,
    copy,
    save: (name, type, text) => foundry.utils.saveDataToFile(text, type, name),
    send,
    pin: (macro) => pin(macro).catch((error: unknown) => notify(explain(error))),
    scene() {
      noteRead(SELECTION);
      const scene = game.scenes.current;
      return scene ? { uuid: scene.uuid, name: scene.name } : undefined;
    },
  };
}
