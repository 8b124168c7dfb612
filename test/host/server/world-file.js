// The world on disk: one JSON file, replaced whole so that a crash never leaves half of one.
import { existsSync, mkdirSync, renameSync, writeFileSync } from "node:fs";
import path from "node:path";
import { TYPES } from "../common/schema.js";
import { readJSON } from "./json-file.js";

export class WorldFile {
  #timer;

  constructor(dir) {
    this.file = path.join(dir, "world.json");
  }

  read() {
    if (!existsSync(this.file)) return undefined;
    try {
      const world = readJSON(this.file);
      if (world?.users) world.tables ??= [];
      const whole = Object.values(TYPES).every(({ collection }) => !collection || Array.isArray(world?.[collection]));
      if (!whole) throw new Error(`${this.file} is not a stand-in world`);
      return world;
    } catch (error) {
      throw new Error(`${error.message}. Use --reset to replace it.`, { cause: error });
    }
  }

  save(world) {
    clearTimeout(this.#timer);
    this.#timer = undefined;
    mkdirSync(path.dirname(this.file), { recursive: true });
    writeFileSync(`${this.file}.tmp`, JSON.stringify(world));
    renameSync(`${this.file}.tmp`, this.file);
  }

  saveSoon(world) {
    this.#timer ??= setTimeout(() => this.save(world), 200);
  }
}
