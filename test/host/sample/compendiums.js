// Two compendiums, as a game system would bring them.
import { sampleActors } from "./party.js";

const idOf = (name) => name.replace(/\W/g, "").padEnd(16, "0").slice(0, 16);

function table(name, rows) {
  const results = rows.map((row, index) => ({
    _id: idOf(`Row${index}x`),
    range: [index + 1, index + 1],
    ...(typeof row === "string" ? { description: `<p>${row}</p>` } : { type: "document", ...row }),
  }));
  return { _id: idOf(name), name, formula: `1d${rows.length}`, results };
}

export function sampleCompendiums(system) {
  const wight = sampleActors(system).find(({ name }) => name === "Wight");
  const like = (name, img) => ({
    ...wight,
    _id: idOf(name),
    name,
    img,
    prototypeToken: { name, texture: { src: img } },
  });
  const link = (name) => `@UUID[Compendium.world.bestiary.Actor.${idOf(name)}]`;
  const weather = { name: "Weather", documentUuid: `Compendium.world.tables.RollTable.${idOf("Weather")}` };
  return [
    {
      id: "world.bestiary",
      label: "Bestiary",
      type: "Actor",
      documents: [like("Barrow King", "sample/wight.svg"), like("Hedge Witch", "sample/odile.svg")],
    },
    {
      id: "world.tables",
      label: "Tables",
      type: "RollTable",
      documents: [
        table("Moor", [`[[1d4+1]] ${link("Barrow King")}{barrow kings}`, `A ${link("Hedge Witch")}`, weather]),
        table("Weather", ["Fog for [[/r 1d6]] hours", "Sleet"]),
      ],
    },
  ];
}
