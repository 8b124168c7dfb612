// Pages and static files, for this machine only.
import { createHash } from "node:crypto";
import { readFile } from "node:fs/promises";
import { createRequire } from "node:module";
import path from "node:path";
import { fileURLToPath } from "node:url";
import { USERS } from "../sample/users.js";
import { clientBundle } from "./client-bundle.js";
import { chooserPage, tablePage } from "./page.js";

const require = createRequire(import.meta.url);
const HOST_DIR = fileURLToPath(new URL("..", import.meta.url));
const packageDir = (name) => path.dirname(require.resolve(`${name}/package.json`));
const art = (name) => path.join(HOST_DIR, "client/art", name);

const CONTENT_TYPES = {
  ".css": "text/css; charset=utf-8",
  ".html": "text/html; charset=utf-8",
  ".js": "text/javascript; charset=utf-8",
  ".mjs": "text/javascript; charset=utf-8",
  ".json": "application/json",
  ".png": "image/png",
  ".svg": "image/svg+xml",
  ".webp": "image/webp",
  ".woff2": "font/woff2",
};

/** There are no passwords, so other sites' pages and rebound names are kept out. */
export function isLocalRequest({ headers: { host = "", origin } }) {
  return /^(localhost|127\.0\.0\.1|vtt\.test)(:\d+)?$/.test(host) && (!origin || origin === `http://${host}`);
}

/** The files that may answer for a path, best first. */
function candidates(pathname, { files, module, others, generation }) {
  const vendor = {
    "/vendor/handlebars.js": path.join(packageDir("handlebars"), "dist/handlebars.min.js"),
    "/vendor/socket.io.js": path.join(packageDir("socket.io"), "client-dist/socket.io.esm.min.js"),
    "/icons/svg/mystery-man.svg": art("stranger.svg"),
  };
  if (files.locate(pathname)) return [files.locate(pathname)];
  if (vendor[pathname]) return [vendor[pathname]];
  const folders = {
    "/host/client/": path.join(HOST_DIR, "client"),
    "/sample/": path.join(HOST_DIR, "sample/portraits"),
    "/fontawesome/": packageDir(generation === 13 ? "fontawesome-6" : "@fortawesome/fontawesome-free"),
    ...Object.fromEntries([module, ...others].map(({ manifest, dir }) => [`/modules/${manifest.id}/`, dir])),
  };
  const prefix = Object.keys(folders).find((start) => pathname.startsWith(start));
  if (prefix) {
    const file = path.join(folders[prefix], pathname.slice(prefix.length));
    if (!file.startsWith(folders[prefix] + path.sep)) return [];
    return prefix === "/sample/" ? [file, art("stranger.svg")] : [file];
  }
  // Foundry's and the game systems' art is not ours to ship, so a drawing takes its place.
  if (!/\.(svg|png|jpe?g|webp|avif|gif)$/i.test(pathname)) return [];
  return [art(pathname.startsWith("/icons/") ? "die.svg" : "stranger.svg")];
}

export async function serve(request, response, table) {
  const answer = (status, body, extension) => {
    const type = CONTENT_TYPES[extension] ?? "text/plain; charset=utf-8";
    // A browser may keep a file, but asks each time whether it has changed.
    const etag = `"${createHash("sha1").update(body).digest("hex")}"`;
    const headers = { "content-type": type, "cache-control": "no-cache", etag };
    if (status === 200 && request.headers["if-none-match"] === etag) response.writeHead(304, headers).end();
    else response.writeHead(status, headers).end(body);
  };
  if (!isLocalRequest(request)) return answer(403, "The stand-in answers on localhost only.");
  let url, pathname;
  try {
    url = new URL(request.url, "http://localhost");
    pathname = decodeURIComponent(url.pathname);
  } catch {
    return answer(400, "Bad address.");
  }
  if (pathname === "/") {
    const { manifest } = table.module;
    const seated = USERS.includes(url.searchParams.get("user"));
    return answer(
      200,
      seated ? tablePage([manifest, ...table.others.map((each) => each.manifest)]) : chooserPage(table.world, manifest),
      ".html",
    );
  }
  if (pathname === "/host/client/main.js") return answer(200, await clientBundle(), ".js");
  for (const file of candidates(pathname, table)) {
    const body = await readFile(file).catch(() => null);
    if (body) return answer(200, body, path.extname(file));
  }
  answer(404, "Not found.");
}
