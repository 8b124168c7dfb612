import { LIMITS } from "../engine/limits";
import type { Desk, Pick, Side } from "../engine/screen";
import { partyOf } from "../parts/party";
import { noteRead, SELECTION } from "./changes";
import { send } from "./send";
import { breathe } from "./wait";
import { copy, say } from "./words";
import { viewer, world } from "./world";

function sideOf(disposition: number | undefined): Side {
  if (disposition === CONST.TOKEN_DISPOSITIONS.FRIENDLY) return "friendly";
  return disposition === CONST.TOKEN_DISPOSITIONS.HOSTILE ? "hostile" : "neutral";
}

function pickOf(
  token: TokenDocument.Implementation | null,
  actor: Actor.Implementation | null,
  withHidden = false,
): Pick[] {
  const name = (token?.name || actor?.name)?.trim().slice(0, LIMITS.name);
  return name && (withHidden || !token?.hidden)
    ? [{ name, uuid: actor?.uuid ?? null, side: sideOf(token?.disposition) }]
    : [];
}

export function desk(): Desk {
  return {
    ...viewer(),
    selected(which) {
      noteRead(SELECTION);
      const tokens = canvas?.ready ? (canvas.tokens?.controlled ?? []) : [];
      // An actor with another token in plain sight is not hidden, so nothing would keep this one from the table.
      const isKept = ({ actor }: TokenDocument.Implementation) => !actor || world.actor(actor.uuid)?.isHidden;
      return tokens.flatMap(({ document }) =>
        pickOf(document, document.actor, which?.withHidden && !!isKept(document)),
      );
    },
    targeted: () => [...game.user.targets].flatMap(({ document }) => pickOf(document, document.actor)),
    breathe,
    say,
    copy,
    save: (name, type, text) => foundry.utils.saveDataToFile(text, type, name),
    send,
    tracked: () =>
      (game.combat?.combatants.contents ?? []).flatMap(({ token, actor, hidden }) =>
        hidden ? [] : pickOf(token, actor),
      ),
    party: () => partyOf(world).map(({ name, uuid }) => ({ name: name.slice(0, LIMITS.name), uuid, side: "friendly" })),
    character: () => game.user.character?.uuid,
    scene() {
      noteRead(SELECTION);
      const scene = game.scenes.current;
      return scene ? { uuid: scene.uuid, name: scene.name } : undefined;
    },
  };
}
