/** The English words, file by file. Only their keys are used, and only by the type checker. */
interface Words {
  advancement: typeof import("../../lang/en/advancement.json");
  backup: typeof import("../../lang/en/backup.json");
  bloodied: typeof import("../../lang/en/bloodied.json");
  builder: typeof import("../../lang/en/builder.json");
  campaign: typeof import("../../lang/en/campaign.json");
  carousing: typeof import("../../lang/en/carousing.json");
  character: typeof import("../../lang/en/character.json");
  core: typeof import("../../lang/en/core.json");
  domain: typeof import("../../lang/en/domain.json");
  downtime: typeof import("../../lang/en/downtime.json");
  dreams: typeof import("../../lang/en/dreams.json");
  duel: typeof import("../../lang/en/duel.json");
  exploration: typeof import("../../lang/en/exploration.json");
  files: typeof import("../../lang/en/files.json");
  fray: typeof import("../../lang/en/fray.json");
  legacy: typeof import("../../lang/en/legacy.json");
  links: typeof import("../../lang/en/links.json");
  "mass-combat": typeof import("../../lang/en/mass-combat.json");
  melee: typeof import("../../lang/en/melee.json");
  origins: typeof import("../../lang/en/origins.json");
  "quick-combat": typeof import("../../lang/en/quick-combat.json");
  "quicker-combat": typeof import("../../lang/en/quicker-combat.json");
  relationships: typeof import("../../lang/en/relationships.json");
  secrets: typeof import("../../lang/en/secrets.json");
  "success-safety": typeof import("../../lang/en/success-safety.json");
  system: typeof import("../../lang/en/system.json");
  "true-love": typeof import("../../lang/en/true-love.json");
  "turbo-tag": typeof import("../../lang/en/turbo-tag.json");
  "two-torches": typeof import("../../lang/en/two-torches.json");
  undead: typeof import("../../lang/en/undead.json");
  vigor: typeof import("../../lang/en/vigor.json");
  village: typeof import("../../lang/en/village.json");
  worldbuilding: typeof import("../../lang/en/worldbuilding.json");
}

type Paths<Tree> = {
  [Name in keyof Tree & string]: Tree[Name] extends string
    ? Name
    : (Tree[Name] extends { other: string } ? Name : never) | `${Name}.${Paths<Tree[Name]>}`;
}[keyof Tree & string];

type Key = Paths<Words>;

/** Another module's keys hold an underscore, and are its own to check. */
type Known<Given extends string> = Given extends Key | `${string}_${string}`
  ? Given
  : [Extract<Key, Given>] extends [never]
    ? never
    : Given;

/** A key that the language has. One that is put together must fit at least one key, in each of its variants. */
export type KnownKey<Given extends string> = Given & Known<Given>;
