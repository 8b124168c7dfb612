import * as v from "valibot";
import { actsOf } from "../../engine/definition/screen";
import { phrase } from "../../engine/phrase";

/** A window's tabs, given as icon by name. Labels are `<subsystem>.tab.<name>`. */
export function tabsOf<Tab extends string>(subsystem: string, icons: Record<Tab, string>) {
  const names = Object.keys(icons) as Tab[];
  const schema = v.picklist(names);
  return {
    options: { tab: v.optional(schema) },
    acts: {
      tab: actsOf<{ tab: Tab }>()({
        payload: v.object({ tab: schema }),
        run: (draft, { tab }) => void (draft.tab = tab),
      }),
    },
    view: (active: Tab) =>
      names.map((tab) => ({
        label: phrase(`${subsystem}.tab.${tab}`),
        icon: icons[tab],
        send: { act: "tab", payload: { tab } },
        isActive: tab === active,
      })),
  };
}
