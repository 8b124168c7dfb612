// A definition as its card will look. Whatever is tried there stays in the window.
import { readInput } from "../../engine/input";
import { attempt, phrase } from "../../sdk";
import { playedParty, type Person } from "../../sdk/people";
import type { Client } from "../../sdk/windows";
import { faultsIn } from "../definition/faults";
import { faultWords, withIds } from "../definition/file";
import type { Definition } from "../definition/schema";
import { isPersonal, lifetimeOf } from "../definition/walk";
import { BUILDER } from "../library";
import { ACTIONS, type Action, type ActionName } from "../play/actions";
import type { Board } from "../play/board";
import type { Sitting } from "../play/sitting";
import { trialHands } from "../play/trial";
import { sittingView } from "../play/view";
import { pathText } from "./edits";

const FAULTS_SHOWN = 6;

/** The first of the party, or stand-ins for them. */
function rollersFor({ world, say }: Client, definition: Definition): Person[] {
  const isGroup = lifetimeOf(definition) === "play" || definition.rolls.some(({ rollers }) => rollers !== "each");
  const party = playedParty(world);
  return Array.from({ length: isGroup ? 2 : Number(isPersonal(definition)) }, (_, index) => ({
    name: party[index]?.name ?? say(phrase("builder.edit.standIn", { number: index + 1 })),
    uuid: party[index]?.uuid ?? null,
  }));
}

function trialOf(client: Client, draft: Definition, board: Board): Sitting & { seats: Person[] } {
  const definition = withIds(draft);
  return {
    world: client.world,
    user: client.user,
    definition,
    board,
    lasting: board,
    seats: rollersFor(client, definition),
  };
}

export async function tryOut(
  client: Client,
  definition: Definition,
  board: Board,
  name: ActionName,
  payload: unknown,
): Promise<void> {
  const action: Action = ACTIONS[name];
  await action.run(
    trialOf(client, definition, board),
    trialHands(client.world),
    readInput(action.payload, payload, BUILDER),
  );
}

/** With no board, nothing in it can be pressed. */
export function previewOf(client: Client, definition: Definition, board?: Board) {
  const faults = [...faultsIn(definition)];
  const sitting = trialOf(client, definition, board ?? {});
  const send = (subject: string, payload: object) => board && { act: "try", subject, payload };
  // A draft is shown as far as it goes, so that the card does not blink out while a formula is being typed.
  const { value: shown } = attempt(() => sittingView(sitting, { send, people: sitting.seats, isTrial: true }));
  return {
    faults,
    view: {
      title: definition.title,
      picture: `icons/own-${definition.picture}`,
      kind: phrase(`builder.edit.lifetime.${lifetimeOf(definition)}`),
      help: definition.help,
      sitting: shown,
      problems: faults.slice(0, FAULTS_SHOWN).map((fault) => ({
        text: faultWords(definition, fault),
        show: { act: "show", subject: pathText(fault.path) },
      })),
      moreProblems: Math.max(0, faults.length - FAULTS_SHOWN),
      reset: Object.keys(board ?? {}).length > 0 && { act: "clearTrial" },
    },
  };
}
