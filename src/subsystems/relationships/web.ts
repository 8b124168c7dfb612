import { phrase, type World } from "../../sdk";
import { actorView, BOND_ICONS, isUnique, knownView, type PersonView } from "../../sdk/people";
import { layOut } from "../../sdk/windows";
import { standingOf } from "./rules";
import { KINDS, type Bond, type Circle } from "./state";

const FAN = 26;

interface Strand {
  source: string;
  target: string;
  bond: Bond;
}

/** Characters who know someone of the same name share that face, but one character's two namesakes do not. */
function weave(world: World, circles: readonly [string, Circle][]) {
  const people = new Map<string, PersonView>(circles.map(([uuid]) => [uuid, actorView(world, uuid)]));
  const strands: Strand[] = [];
  for (const [source, { relationships }] of circles) {
    const namesakes = new Map<string, number>();
    for (const bond of Object.values(relationships)) {
      const name = bond.name.toLowerCase();
      const nth = namesakes.get(`${bond.kind} ${name}`) ?? 0;
      namesakes.set(`${bond.kind} ${name}`, nth + (isUnique(bond.uuid) ? 0 : 1));
      const target = isUnique(bond.uuid) ? bond.uuid : `${nth} ${name}`;
      if (!people.has(target)) people.set(target, knownView(world, bond));
      strands.push({ source, target, bond });
    }
  }
  return { people, strands };
}

export function webView(world: World, circles: readonly [string, Circle][]) {
  const clock = world.clock();
  const { people, strands } = weave(world, circles);
  const { width, height, fit, at, route } = layOut([...people.keys()], strands);
  const pairs = new Map<string, Strand[]>();
  for (const strand of strands) {
    const pair = [strand.source, strand.target].sort().join("\n");
    pairs.set(pair, [...(pairs.get(pair) ?? []), strand]);
  }
  const own = new Set(circles.map(([uuid]) => uuid));
  return {
    width,
    height,
    fit,
    people: [...people].map(([id, person]) => ({
      ...at(id),
      person,
      send: own.has(id) && { act: "visit", payload: { uuid: id } },
    })),
    strands: [...pairs.values()].flatMap((parallel) =>
      parallel.map(({ source, target, bond }, index) => {
        // Several bonds between one pair bow apart.
        const bow = (index - (parallel.length - 1) / 2) * FAN;
        const { path, middle } = source < target ? route(source, target, bow) : route(target, source, bow);
        const isFaded = standingOf(bond, clock) !== "holds";
        const data = {
          name: people.get(source)?.name ?? "",
          other: people.get(target)?.name ?? "",
          kind: phrase(`relationships.option.kind.${bond.kind}`),
        };
        return {
          x: Math.round(middle.x),
          y: Math.round(middle.y),
          path,
          kind: bond.kind,
          icon: BOND_ICONS[bond.kind],
          isFaded,
          label: phrase(isFaded ? "relationships.web.faded" : "relationships.web.strand", data),
        };
      }),
    ),
    legend: KINDS.map((kind) => ({ kind, icon: BOND_ICONS[kind] })),
  };
}
