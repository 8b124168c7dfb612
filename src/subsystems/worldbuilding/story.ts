import { phrase, type Chronicle, type Word, type World } from "../../sdk";
import { knowledgeIn } from "./beliefs";
import type { Gloss, Lore, Truth } from "./state";

export function truthWords({ verdict, truth }: Truth): Word {
  return verdict === "undecided" ? truth : phrase(`worldbuilding.verdict.${verdict}`, { truth });
}

/** `truthOf` says which truths may be told. */
export function storyOf(world: World, lore: Lore, truthOf: (gloss: Gloss) => Truth | null | undefined): Chronicle {
  const { map, area } = lore.worldbuilding;
  const ground = [
    map && phrase("worldbuilding.story.map", { map }),
    area && phrase("worldbuilding.story.area", { area }),
  ];
  const lines = knowledgeIn(world, lore).map((belief) => {
    const said = phrase("worldbuilding.story.belief", { text: belief.text, author: belief.author });
    const truth = truthOf(belief);
    return truth ? phrase("worldbuilding.story.withTruth", { said, truth: truthWords(truth) }) : said;
  });
  return {
    sections: [
      { heading: phrase("worldbuilding.story.ground"), lines: ground.filter((each) => each !== "") },
      { heading: phrase("worldbuilding.known"), lines },
    ],
  };
}
