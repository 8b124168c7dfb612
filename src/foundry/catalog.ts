import listed from "tesserae:listings";
import { CORE_PROCEDURES } from "../core";
import { Catalog } from "../engine/definition/catalog";
import { CATALOG, changed } from "./changes";
import { addTemplates } from "./paint/templates";

/** Each of our subsystems is a script of its own, with its templates. */
export const catalog = new Catalog(CORE_PROCEDURES, () => changed(CATALOG));

for (const { listing, fetch } of listed)
  catalog.list(listing, async () => {
    const { subsystem, templates } = await fetch();
    addTemplates(templates);
    return subsystem;
  });
