import path from "node:path";

/** npm runs scripts from the project's root, but a path was typed from wherever its user stood. */
export function fromUser(file) {
  return path.resolve(process.env.INIT_CWD ?? process.cwd(), file);
}

/** A mistake on the command line gets its message, not a stack. */
export async function runCommand(command) {
  try {
    await command();
  } catch (error) {
    console.error(error.message);
    process.exitCode = 1;
  }
}
