// The SDK as one object, which is how another module is given it. Our own subsystems import its files.
import * as core from ".";
import * as combat from "./combat";
import * as dice from "./dice";
import * as forms from "./forms";
import * as people from "./people";
import * as secrets from "./secrets";
import * as tables from "./tables";
import * as time from "./time";
import * as windows from "./windows";

export const parts = { ...core, combat, dice, forms, people, secrets, tables, time, windows };

/** What a subsystem brings besides its definition. Its words are in its module's own language files. */
export interface Assets {
  /** Handlebars, by the id of the procedure whose view it draws, and `window`. Others are partials, `<subsystem>/<name>`. */
  templates: Record<string, string>;
  /** The path of its picture, such as `modules/my-module/icon.svg`. */
  picture: string;
}

/** What the hook `tesserae.register` is called with. */
export type Sdk = typeof parts & {
  /** Adds a subsystem for the module with that id. One that does not fit is named to the GM, and left out. */
  register(module: string, subsystem: core.Subsystem, assets: Assets): void;
};
