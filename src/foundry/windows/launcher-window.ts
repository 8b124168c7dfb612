import { refuse } from "../../engine/phrase";
import { commonAct } from "./common-acts";
import { bestFor, launcherAct, launcherView, resetLauncher } from "./launcher";
import { TesseraeWindow } from "./window";

let launcher: TesseraeWindow | undefined;
let uses = 0;

export function openLauncher(): Promise<TesseraeWindow> {
  launcher ??= new TesseraeWindow(
    { name: "launcher", title: "core.title", icon: "cubes", size: { width: 820, height: 660 } },
    {
      fragment: () => ({ template: "window", view: { id: "core", template: "launcher", view: launcherView() } }),
      async act(name, subject, payload) {
        const use = ++uses;
        // The last letters may not have been searched for yet.
        if (name === "openBest")
          await commonAct("open", bestFor(String(payload.search)) ?? refuse("core.launcher.noMatch"));
        else await (launcherAct(name, subject, payload) ?? commonAct(name, subject, payload));
        // It has done its job, and stands over the tokens that are wanted next, unless it has been given another.
        const isDone = ["open", "openBest", "resume", "perform", "startPrepared", "example"].includes(name);
        if (isDone && use === uses) await launcher?.close();
      },
    },
  );
  uses += 1;
  if (!launcher.rendered) resetLauncher();
  return launcher.show();
}
