// Foundry's user data, as far as it lies in the world's own folder. There is no request that deletes.
import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import path from "node:path";
import { hasPermission, isGM } from "../common/rights.js";

const UPLOADABLE = new Set(
  `apng avif bmp gif jpeg jpg png svg tiff webp m4v mp4 ogv webm aac flac m4a mid mp3 ogg opus wav
   csv json md pdf tsv txt xml yml yaml otf ttf woff woff2 fbx glb gltf mtl obj stl usdz`.split(/\s+/),
);
const FAULTS = ["uploads", "overwrites", "folders", "privacy", "answers"];

const isFolder = (place) => statSync(place, { throwIfNoEntry: false })?.isDirectory() ?? false;
const tidy = (target) => path.posix.normalize(String(target)).replace(/^\/+|\/+$/g, "");

export class FileStore {
  /** The server's, not the world's: a copy of the world's folder arrives with nothing private. */
  #private = new Set();
  #faults = new Set();
  #uploads = [];

  constructor(dir, worldId, reset) {
    this.dir = path.resolve(dir, "files");
    this.root = `worlds/${worldId}`;
    if (reset) rmSync(this.dir, { recursive: true, force: true });
    mkdirSync(this.dir, { recursive: true });
  }

  /** Where a path of the user data is on disk, if it is in this world. */
  locate(target) {
    const inside = tidy(target);
    if (!`${inside}/`.startsWith(`${this.root}/`) || /[\\\0]/.test(inside)) return undefined;
    return path.join(this.dir, inside.slice(this.root.length));
  }

  #isPrivate = (target) => [...this.#private].some((folder) => `${target}/`.startsWith(`${folder}/`));

  #folder(user, target) {
    const place = this.locate(target);
    if (place && isFolder(place) && (isGM(user) || !this.#isPrivate(target))) return place;
    throw new Error(`Directory ${target} does not exist or is not accessible.`);
  }

  #browse({ user, target, extensions = [] }) {
    const entries = readdirSync(this.#folder(user, target), { withFileTypes: true });
    const pathsOf = (some) => some.map(({ name }) => `${target}/${name}`).sort();
    const dirs = pathsOf(entries.filter((entry) => entry.isDirectory())).filter(
      (dir) => isGM(user) || !this.#isPrivate(dir),
    );
    const files = pathsOf(entries.filter((entry) => entry.isFile())).filter(
      (file) => extensions.length === 0 || extensions.includes(path.extname(file)),
    );
    return {
      target,
      private: this.#private.has(target),
      gridSize: null,
      dirs: dirs.map(encodeURI),
      privateDirs: dirs.filter((dir) => this.#private.has(dir)).map(encodeURI),
      files: files.map(encodeURI),
      extensions,
    };
  }

  #createDirectory({ user, target }) {
    if (this.#faults.has("folders")) throw new Error("EACCES: permission denied");
    const place = path.join(this.#folder(user, path.posix.dirname(target)), path.posix.basename(target));
    if (existsSync(place)) throw new Error(`EEXIST: file already exists, mkdir '${target}'`);
    mkdirSync(place);
    return place;
  }

  #configurePath({ user, target, private: isPrivate }) {
    if (!isGM(user)) throw new Error("You may not configure folders.");
    this.#folder(user, target);
    if (isPrivate !== undefined && !this.#faults.has("privacy")) this.#private[isPrivate ? "add" : "delete"](target);
    return this.#private.has(target) ? { private: true } : {};
  }

  #upload({ user, target, name, bytes }) {
    if (this.#faults.has("uploads")) throw new Error("This host takes no uploads.");
    if (/[\\/]/.test(name) || !UPLOADABLE.has(path.extname(name).slice(1).toLowerCase())) {
      throw new Error(`${name} is not a kind of file that may be uploaded.`);
    }
    const place = path.join(this.#folder(user, target), name);
    if (this.#faults.has("overwrites") && existsSync(place)) throw new Error(`${name} may not be overwritten.`);
    writeFileSync(place, bytes);
    this.#uploads.push({ userId: user._id, path: `${target}/${name}`, bytes: bytes.length });
    return { status: "success", path: encodeURI(`${target}/${name}`), message: `${name} saved to ${target}` };
  }

  /** `{result}` or `{error}`, or nothing from a host that does not answer. */
  answer(world, user, { action, source, target, ...options }) {
    if (this.#faults.has("answers")) return undefined;
    const actions = {
      browse: ["FILES_BROWSE", this.#browse],
      createDirectory: ["FILES_UPLOAD", this.#createDirectory],
      configurePath: ["FILES_BROWSE", this.#configurePath],
      upload: ["FILES_UPLOAD", this.#upload],
    };
    try {
      const [permission, act] = actions[action];
      if (source !== "data") throw new Error(`The stand-in has no file source "${source}".`);
      if (!hasPermission(world, user, permission)) throw new Error(`User ${user.name} lacks ${permission}.`);
      return { result: act.call(this, { ...options, user, target: tidy(target) }) };
    } catch (error) {
      return { error: error.message };
    }
  }

  /** What tests hold, as someone at the server's disk would. Paths start in the world's folder. */
  get handle() {
    const at = (name) => path.join(this.dir, name);
    return {
      uploads: this.#uploads,
      list: (folder = "") => (isFolder(at(folder)) ? readdirSync(at(folder)).sort() : []),
      read: (name) => readFileSync(at(name), "utf8"),
      write(name, text) {
        mkdirSync(path.dirname(at(name)), { recursive: true });
        writeFileSync(at(name), text);
      },
      remove: (name) => rmSync(at(name), { recursive: true }),
      isPrivate: (folder) => this.#isPrivate(`${this.root}/${folder}`),
      makePublic: (folder) => void this.#private.delete(`${this.root}/${folder}`),
      refuse: (...faults) => {
        const unknown = faults.find((fault) => !FAULTS.includes(fault));
        if (unknown) throw new Error(`A host cannot refuse "${unknown}". Choose from ${FAULTS.join(", ")}.`);
        this.#faults = new Set(faults);
      },
    };
  }
}
