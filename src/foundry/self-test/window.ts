import { selfTest } from ".";
import { TesseraeWindow } from "../windows/window";
import { copy } from "../words";

let result: Awaited<ReturnType<typeof selfTest>> | undefined;
let opened: TesseraeWindow | undefined;

async function act(name: string): Promise<void> {
  if (name === "run") result = await selfTest();
  else if (result) await copy(result.report);
}

export function openSelfTest(): Promise<TesseraeWindow> {
  opened ??= new TesseraeWindow(
    { name: "self-test", title: "core.selfTest.name", icon: "stethoscope", size: { width: 440, height: 560 } },
    { fragment: () => ({ template: "self-test", view: { result } }), act },
  );
  return opened.show();
}
