export const LIMITS = {
  livePlays: 100,
  roster: 200,
  bonds: 1000,
  name: 200,
  note: 10_000,
  moveBytes: 64 * 1024,
  villagers: 5000,
  importBytes: 10 * 1024 * 1024,
  backupBytes: 400 * 1024 * 1024,
  undoDepth: 20,
  historyBytes: 256 * 1024,
} as const;
