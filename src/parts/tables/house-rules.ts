import { panel } from "../../engine/view/panel";
import type { Viewer } from "../../engine/view/scope";
import { CAMPAIGN } from "../../engine/world";

function editable({ world, user }: Viewer, subsystem: string) {
  const own = user.isGM ? world.catalog.procedures.filter((each) => each.subsystem === subsystem) : [];
  const shared = own.flatMap((each) => (each.lifetime === "play" && each.houseRules) || []);
  return [...own, ...shared].flatMap((each) => (each.lifetime === "record" && each.editor ? each : []));
}

export function hasHouseRules(viewer: Viewer, subsystem: string): boolean {
  return editable(viewer, subsystem).length > 0;
}

/** For the `house-rules` template: every table, list and addition that the GM can make their own in one subsystem. */
export function houseRulesView(viewer: Viewer, subsystem: string) {
  const rules = editable(viewer, subsystem).map((record) =>
    panel(viewer, record, CAMPAIGN, record.editor?.bind(record)),
  );
  return { subsystem, rules };
}
