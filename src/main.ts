import { TIME } from "./engine/moves/effect-kinds";
import { changed, SELECTION, TABLES, USERS } from "./foundry/changes";
import { compendiumChanged } from "./foundry/documents/compendiums";
import { facesChanged } from "./foundry/documents/faces";
import { afterUpdate, beforeImport, remember, rememberTokens } from "./foundry/documents/imports";
import { mayDeleteEntry, mayDeleteFolder } from "./foundry/documents/safekeeping";
import { onHotbarDrop } from "./foundry/entry-points/hotbar";
import { hearLinksIn } from "./foundry/entry-points/journal-links";
import { addActorContextOption, addV1SheetButton, addV2SheetControl } from "./foundry/entry-points/sheet-buttons";
import { addDirectoryButton, addTokenTool, onChatLine } from "./foundry/entry-points/ways-in";
import { CLOCK_HOOKS } from "./foundry/integrations/clock";
import { limitRest } from "./foundry/integrations/rests";
import * as life from "./foundry/lifecycle";
import { callGuests } from "./foundry/loading";
import { playCreated, playUpdated } from "./foundry/referee/announce";
import { referee } from "./foundry/referee/referee";
import { beforeDamage, dnd5eDamaged, sheetChanged, tokenPlaced } from "./foundry/referee/reflexes";
import { followReveal, paintCard, paintRest } from "./foundry/windows/cards";

Hooks.once("init", life.init);
Hooks.once("setup", callGuests);
Hooks.once("ready", life.ready);

Hooks.on("getSceneControlButtons", addTokenTool);
Hooks.on("renderActorDirectory", (_, element) => addDirectoryButton(element));
Hooks.on("getActorContextOptions", addActorContextOption);
Hooks.on("getActorSheetHeaderButtons", addV1SheetButton);
Hooks.on("getHeaderControlsActorSheetV2", addV2SheetControl);
Hooks.on("openDetachedWindow", (_, detached) => hearLinksIn(detached));
Hooks.on("chatMessage", (_, line) => onChatLine(line));
Hooks.on("hotbarDrop", (_, data, slot) => onHotbarDrop(data, slot));
Hooks.on("renderChatMessageHTML", paintCard);
Hooks.on("renderChatMessageHTML", paintRest);

for (const type of ["Actor", "JournalEntry", "User"] as const) {
  Hooks.on(`create${type}`, remember);
  Hooks.on(`preUpdate${type}`, beforeImport);
  Hooks.on(`update${type}`, afterUpdate);
}
for (const type of ["Token", "Scene"] as const) Hooks.on(`create${type}`, rememberTokens);

for (const type of ["Actor", "Item", "ActiveEffect"] as const) {
  for (const action of ["create", "update", "delete"] as const) Hooks.on(`${action}${type}`, life.actorChanged);
}
Hooks.on("preUpdateActor", beforeDamage);
Hooks.on("dnd5e.preApplyDamage", dnd5eDamaged);
Hooks.on("updateActor", sheetChanged);
Hooks.on("createToken", tokenPlaced);
Hooks.on("deleteToken", life.tokensRemoved);
Hooks.on("deleteScene", life.tokensRemoved);
for (const type of ["Token", "Scene"] as const) {
  for (const action of ["create", "delete"] as const) Hooks.on(`${action}${type}`, () => facesChanged());
  Hooks.on(`update${type}`, (_: unknown, changes: object) => facesChanged(changes));
}

Hooks.on("createJournalEntry", life.entryCreated);
Hooks.on("updateJournalEntry", life.entryChanged);
Hooks.on("createJournalEntry", playCreated);
Hooks.on("updateJournalEntry", playUpdated);
Hooks.on("preDeleteJournalEntry", mayDeleteEntry);
Hooks.on("preDeleteFolder", mayDeleteFolder);
Hooks.on("deleteJournalEntry", life.entryDeleted);
Hooks.on("createChatMessage", life.messageChanged);
Hooks.on("updateChatMessage", life.messageChanged);
Hooks.on("updateChatMessage", followReveal);
Hooks.on("deleteChatMessage", life.messageDeleted);

for (const hook of CLOCK_HOOKS) Hooks.on(hook, () => changed(TIME));
Hooks.on("dnd5e.preRestCompleted", limitRest);
Hooks.on("updateCompendium", compendiumChanged);
Hooks.on("controlToken", () => changed(SELECTION));
Hooks.on("canvasReady", () => changed(SELECTION));
Hooks.on("updateUser", life.userChanged);
Hooks.on("createUser", life.rolesChanged);
Hooks.on("deleteUser", life.rolesChanged);
for (const action of ["create", "update", "delete"] as const) {
  for (const type of ["RollTable", "TableResult"] as const) Hooks.on(`${action}${type}`, () => changed(TABLES));
}
Hooks.on("userConnected", () => {
  changed(USERS);
  referee.reconsider();
});
