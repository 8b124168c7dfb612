// The SDK's declarations, with Valibot's beside them, so that a module's author installs nothing else.
import { cp, writeFile } from "node:fs/promises";
import path from "node:path";
import ts from "typescript";
import tsconfig from "../../tsconfig.json";

export async function writeSdkTypes(folder) {
  const outDir = path.resolve(folder, "sdk");
  const given = { ...tsconfig.compilerOptions, types: [], lib: ["ESNext"], rootDir: ".", outDir };
  const emitting = { noEmit: false, noCheck: true, declaration: true, emitDeclarationOnly: true };
  const { options } = ts.convertCompilerOptionsFromJson({ ...given, ...emitting }, ".");
  const write = (file, text) => {
    const valibot = path.relative(path.dirname(file), path.join(outDir, "valibot")).replaceAll(path.sep, "/");
    ts.sys.writeFile(file, text.replaceAll('"valibot"', `"${valibot}"`));
  };
  const { diagnostics } = ts.createProgram(["src/sdk/whole.ts"], options).emit(undefined, write);
  if (diagnostics.length > 0) throw new Error(ts.formatDiagnostics(diagnostics, ts.createCompilerHost(options)));
  await cp("node_modules/valibot/dist/index.d.mts", path.join(outDir, "valibot.d.ts"));
  await cp("lang/en", path.join(outDir, "lang/en"), { recursive: true });
  const parts = "combat dice forms people secrets tables time windows".split(" ");
  const lines = [
    'export type { Assets, Sdk } from "./sdk/src/sdk/whole";',
    'export type * from "./sdk/src/sdk";',
    ...parts.map((part) => `export type * as ${part} from "./sdk/src/sdk/${part}";`),
  ];
  await writeFile(path.join(folder, "sdk.d.ts"), `${lines.join("\n")}\n`);
}
