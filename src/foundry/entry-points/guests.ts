import * as v from "valibot";
import { admit, failureOf } from "../../engine/definition/guest";
import type { Subsystem } from "../../engine/definition/subsystem";
import { attempt, phrase, refuse, type Phrase } from "../../engine/phrase";
import { parts, type Sdk } from "../../sdk/whole";
import { catalog } from "../catalog";
import { guestArt, MODULE } from "../module";
import { addTemplates } from "../paint/templates";
import { pause } from "../wait";
import { notify, say } from "../words";

/** A listener that never finishes must not hold up the table. What it registers later still counts. */
const PATIENCE = 5000;

const assetsSchema = v.object({ templates: v.record(v.string(), v.string()), picture: v.string() });
const told = new Set<string>();

/** Each once, since a broken view is drawn again and again. Players can do nothing about it. */
function report(reason: Phrase, error?: unknown): void {
  if (told.has(say(reason))) return;
  told.add(say(reason));
  console.warn("Tesserae |", say(reason), error ?? "");
  const tell = () => game.user.isGM && notify(reason);
  if (game.ready) tell();
  else Hooks.once("ready", tell);
}

function mustHaveAssets({ id, procedures }: Subsystem, templates: Record<string, string>): void {
  const key = ["title", "when", "help"].map((each) => `${id}.${each}`).find((key) => say({ key }) === key);
  if (key) refuse("core.guest.noWords", { key: `TESSERAE.${key}` });
  for (const name of ["window", ...procedures.flatMap((each) => (each.view ? each.id : []))])
    if (!(name in templates)) refuse("core.guest.noTemplate", { name });
  for (const [name, text] of Object.entries(templates)) {
    try {
      Handlebars.precompile(text);
    } catch (error) {
      refuse("core.guest.badTemplate", { name, message: error instanceof Error ? error.message : "" });
    }
  }
}

const register: Sdk["register"] = (module, subsystem, assets) => {
  const { problem } = attempt(() => {
    if (module === MODULE || !game.modules.get(module)?.active) refuse("core.guest.unknown");
    if (!v.is(assetsSchema, assets)) refuse("core.guest.shape", { path: "templates, picture" });
    admit(catalog, module, subsystem, report, () => mustHaveAssets(subsystem, assets.templates));
    guestArt.set(`icons/${subsystem.id}`, assets.picture);
    addTemplates(
      Object.fromEntries(Object.entries(assets.templates).map(([name, text]) => [`${subsystem.id}/${name}`, text])),
    );
  });
  if (problem) report(phrase("core.guest.refused", { module: String(module), reason: problem }));
};

/** Each listener is called here, and not by Foundry, so that one which is async is waited for and one which fails is named. */
export async function welcomeGuests(listeners: readonly ((sdk: Sdk) => unknown)[]): Promise<void> {
  const sdk: Sdk = Object.freeze({ ...parts, register });
  const calls = listeners.map(async (listener) => {
    try {
      await listener(sdk);
    } catch (error) {
      const paths = String(error instanceof Error && error.stack).matchAll(/\/modules\/([\w-]+)\//g);
      report(failureOf([...paths].map(([, id]) => id).find((id) => id !== MODULE) ?? "?", error), error);
    }
  });
  await Promise.race([Promise.all(calls), pause(PATIENCE)]);
}
