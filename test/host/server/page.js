import { escapeHTML } from "../common/utils.js";
import { userIdOf, USERS } from "../sample/users.js";

const layered = (url, layer) => `@import url(${JSON.stringify(encodeURI(url))})${layer ? ` layer(${layer})` : ""};`;

function page(imports, body) {
  const core = ["core", "table", "sidebar"].map((name) => layered(`/host/client/styles/${name}.css`, "core"));
  return `<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>Stand-in table</title>
<link rel="icon" href="/icons/svg/dice-target.svg">
<style>
@layer icons, core, system, modules;
${[layered("/fontawesome/css/all.min.css", "icons"), ...core, ...imports].join("\n")}
</style>
</head>
${body}
</html>`;
}

export function tablePage(manifests) {
  const styles = manifests.flatMap(({ id, styles = [] }) =>
    styles
      .map((style) => (typeof style === "string" ? { src: style } : style))
      .map(({ src, layer = "modules" }) => layered(`/modules/${id}/${src}`, layer)),
  );
  return page(
    styles,
    `<body class="vtt game theme-dark">
<script src="/vendor/handlebars.js"></script>
<script type="module" src="/host/client/main.js"></script>
</body>`,
  );
}

export function chooserPage(world, manifest) {
  const links = USERS.map((key) => {
    const user = world.users.find(({ _id }) => _id === userIdOf(key));
    const character = world.actors.find(({ _id }) => _id === user?.character);
    const label = [user?.name ?? key, character?.name].filter(Boolean).join(": ");
    return `<li><a href="/?user=${key}">${escapeHTML(label)}</a></li>`;
  });
  return page(
    [],
    `<body class="theme-dark"><main id="chooser">
<h1>${escapeHTML(manifest.title ?? manifest.id)} practice table</h1>
<p>This is a stand-in for Foundry VTT, not Foundry itself. Open one tab for each seat.</p>
<ul>${links.join("")}</ul>
</main></body>`,
  );
}
