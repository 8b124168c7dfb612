// npm run cases -- FILE...
import { fromUser } from "../../scripts/command.js";
import { faultOf, OWN_FILES, readCases } from "./run.js";

const named = process.argv.slice(2);
let [passed, failed] = [0, 0];

function fail(message) {
  failed += 1;
  console.log(message);
}

for (const name of named.length > 0 ? named : OWN_FILES) {
  const file = fromUser(name);
  const cases = await readCases(file).catch((error) => fail(error.message) ?? []);
  for (const [index, entry] of cases.entries()) {
    const fault = await faultOf(entry, file);
    if (fault) fail(`${name}, case ${index + 1}: ${fault}`);
    else passed += 1;
  }
}
console.log(`${passed} passed, ${failed} failed`);
process.exitCode = failed > 0 ? 1 : 0;
