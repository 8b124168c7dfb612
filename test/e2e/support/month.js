// Four weeks of carousing, friendship, a duel, downtime, love and a domain, for the tests and the pictures.
import { api, startMorning, stateOf, uuidOf } from "./play.js";

export async function playMonth(gm) {
  const [brannoc, isolde] = ["Brannoc", "Isolde"].map(uuidOf);
  const move = api.bind(null, gm, "move");

  await move(`circle@${brannoc}`, "add", { name: "Old Tam" });
  const night = await startMorning(gm, { place: "The Drowned Rat" });
  await move(night, "tell", { subject: "seat0-boon1", meaning: "Won a goat at dice" });
  await move(night, "finish");

  const duel = await api(gm, "start", "duel", { duellists: [brannoc, isolde] });
  await move(duel, "inflict", { subject: "A", row: 5 });
  await move(duel, "interrupt");
  await move(duel, "finish");

  const weeks = await api(gm, "start", "weeks", { members: [brannoc, isolde] });
  const { week } = await stateOf(gm, weeks);
  for (const uuid of [brannoc, isolde]) await move(`routine@${uuid}`, "plan", { week, actions: [{ kind: "study" }] });
  await move(weeks, "close");
  await move(weeks, "tell", {
    subject: Object.keys((await stateOf(gm, weeks)).reports)[0],
    outcome: "He found the Ledger of the Drowned",
  });
  await move(weeks, "close");

  await move(weeks, "ask");

  await move(`heart@${brannoc}`, "strike", { name: "Rosamund" });
  await move(`domain@${isolde}`, "addHolding", { name: "Fenwick" });
  await move("calendar@world", "advance", { days: 14 });
  await move(`consequences@${isolde}`, "add", { text: "A poisoned cut", end: "kills", days: 2 });
}
