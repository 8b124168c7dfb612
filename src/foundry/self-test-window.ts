import { selfTest } from "./self-test";
import { TesseraeWindow } from "./window";
import { notify } from "./words";

let result: Awaited<ReturnType<typeof selfTest>> | undefined;
let opened: TesseraeWindow | undefined;

async function act(name: string): Promise<void> {
  if (name === "run") result = await selfTest();
  else if (result) {
    // Foundry's own helper, because a table on plain HTTP has no clipboard API.
    await game.clipboard.copyPlainText(result.report);
    notify({ key: "core.selfTest.copied" }, "info");
  }
}

export function openSelfTest(): Promise<TesseraeWindow> {
  opened ??= new TesseraeWindow(
    { name: "self-test", title: "core.selfTest.name", icon: "stethoscope", size: { width: 440, height: 560 } },
    { piece: () => ({ template: "self-test", view: { result } }), act },
  );
  return opened.show();
}
