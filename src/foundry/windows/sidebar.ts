/** Foundry starts with the sidebar collapsed, and then shows a new card for five seconds, if there is room. */
export function isChatShown(): boolean {
  const { expanded, tabGroups, popouts } = ui.sidebar;
  return (expanded && tabGroups.primary === "chat") || "chat" in popouts;
}

/** For someone who has just asked for a card. */
export function showChat(): void {
  if (!isChatShown()) {
    ui.sidebar.changeTab("chat", "primary");
    ui.sidebar.expand();
  }
  // Foundry follows only one's own messages from further up, and a card is the referee's. Typings 13 lack the call.
  const log: { rendered: boolean; scrollBottom?(): unknown } = ui.chat;
  log.scrollBottom?.();
}
