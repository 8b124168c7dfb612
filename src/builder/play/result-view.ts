// What has been rolled, for the `builder/result` template.
import { shortcutsOf } from "../../engine/definition/listing";
import { phrase, type World } from "../../sdk";
import { personView } from "../../sdk/people";
import { mayChoose } from "./actions";
import { entriesOf, type Entry, type OddsLine, type Part, type Thrown } from "./board";
import { shapeOf, type Send } from "./kept-view";
import type { Sitting } from "./sitting";

/** What a step can lead to: each subsystem's window, and what it does in one click. */
export function doorsIn({ catalog }: World) {
  return catalog.listings.flatMap((listing) => [
    { id: listing.id, subsystem: listing.id, act: "open", label: phrase(`${listing.id}.title`) },
    ...shortcutsOf(listing).map((id) => ({
      id,
      subsystem: listing.id,
      act: "perform",
      label: phrase(`${listing.id}.shortcut.${id}`),
    })),
  ]);
}

const FATE_FACES = ["−", "", "+"];

export const oddsLinesView = (lines: readonly OddsLine[]) =>
  lines.map(({ range, label, tone, percent, fraction, isHit }) => ({ range, label, tone, percent, fraction, isHit }));

function throwView(world: World, { who, dice, target, total, ...rest }: Thrown, isNamed: boolean) {
  return {
    ...rest,
    total,
    person: who && isNamed && personView(world, who),
    isMany: dice.length > 8,
    dice: dice.map((die) => ({
      ...die,
      shape: die.sides === 0 ? 6 : shapeOf(die.sides),
      text: die.sides === 0 ? FATE_FACES[die.face + 1] : String(die.face),
    })),
    against: target !== null && phrase("builder.play.against", { target }),
  };
}

function partView({ world, user }: Sitting, part: Part) {
  const { id, kind, isSecret } = part;
  if (part.kind === "note") return { id, kind, isSecret, icon: part.icon, tone: part.tone, said: part.said };
  if (part.kind === "token") return { ...part, person: part.who && personView(world, part.who) };
  if (part.kind === "roll") return { ...part, throws: part.throws.map((each) => throwView(world, each, true)) };
  const door = user.isGM
    ? doorsIn(world).find((each) => each.id === part.what && world.isOn(each.subsystem))
    : undefined;
  return door ? { ...door, id, kind, isSecret, send: { act: door.act, subject: door.id } } : [];
}

export function resultView(sitting: Sitting, send: Send, { serial, parts, rollers, answer }: Entry<"result">) {
  const hasSecret = parts.some(({ isSecret }) => isSecret);
  const names = rollers.map(({ name }) => name);
  return {
    serial,
    parts: parts.flatMap((part): object => partView(sitting, part)),
    said: parts.flatMap(({ said }) => said || []),
    unseen:
      parts.length === 0 &&
      !answer &&
      phrase(names.length > 0 ? "builder.play.unseenFor" : "builder.play.unseen", { names }),
    answer,
    choices: entriesOf(sitting.board, "choice")
      .filter(([, { result }]) => result === serial)
      .map(([choice, entry]) => ({
        id: choice,
        options: entry.labels.map((label) => ({
          label,
          send: mayChoose(sitting, entry) ? send("choose", { choice, label }) : undefined,
        })),
      })),
    tell: hasSecret ? send("tell", { result: serial }) : undefined,
    reveal: hasSecret ? send("reveal", { result: serial }) : undefined,
  };
}
