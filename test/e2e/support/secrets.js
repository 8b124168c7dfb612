// One secret of each kind, each with a word that is nowhere else in the world.
import { api, stateOf, uuidOf } from "./play.js";

export const SECRET_WORDS = ["Ozymandias", "Quixote", "Rosebud", "Xanadu", "Zanzibar"];

export async function plantSecrets(gm) {
  const move = api.bind(null, gm, "move");
  const newest = async (at, list) => Object.keys((await stateOf(gm, at))[list]).at(-1);
  const [dreamer, graves] = [`dreamer@${uuidOf("Brannoc")}`, "graveyard@world"];
  await move(dreamer, "dream");
  await move(dreamer, "tell", { subject: await newest(dreamer, "dreams"), text: "A sledge", meaning: "Rosebud" });
  await api(gm, "start", "reaction", { who: "Zanzibar", secret: true });
  await move(graves, "addPlace", { name: "Xanadu" });
  await move(graves, "addSouls", { place: await newest(graves, "places"), names: "Ozymandias" });
  const journey = await api(gm, "start", "journey");
  await move(journey, "check");
  await move(journey, "rule", { subject: await newest(journey, "checks"), result: "Quixote" });
}

/** Those of the words that this browser can read through the API. */
export async function wordsReadBy(page) {
  const text = await page.evaluate(async () => {
    const { api } = game.modules.get("tesserae");
    const own = [
      ...game.actors.map(({ uuid }) => `dreamer@${uuid}`),
      ...game.messages.contents.flatMap(({ flags }) => flags.tesserae?.card ?? []),
    ];
    return JSON.stringify(await Promise.allSettled(["graveyard@world", ...api.plays(), ...own].map(api.view)));
  });
  return SECRET_WORDS.filter((word) => text.includes(word));
}

export const isSwept = ({ world }) =>
  /"isSwept\\*":true/.test(world.settings.find(({ key }) => key === "tesserae.lock")?.value ?? "");
