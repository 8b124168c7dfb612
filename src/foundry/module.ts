import manifest from "../../module.json";

export const MODULE = "tesserae";

/** Of this bundle rather than of the server's manifest, so that a tab left open over an update is noticed. */
export const VERSION = manifest.version;

export function artPath(name: string): string {
  return `modules/${MODULE}/art/${name}.svg`;
}

/** Also read by the build, which makes the compendium from it. With no subsystem, the macro opens the launcher. */
export function macroFor(subsystem?: string) {
  const name = subsystem ?? MODULE;
  return {
    id: `tes${name.replace(/[^a-z]/g, "")}`.padEnd(16, "0").slice(0, 16),
    title: subsystem ? `${subsystem}.title` : "core.title",
    img: artPath(`icons/${name}`),
    script: `await game.modules.get("${MODULE}").api.open(${subsystem ? `"${subsystem}"` : ""});`,
    chat: subsystem ? `/tess ${subsystem}` : "/tess",
  };
}
