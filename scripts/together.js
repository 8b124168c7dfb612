// Runs the named npm scripts side by side, prints each one's output whole, and fails if any does.
import { exec } from "node:child_process";

for (const name of process.argv.slice(2)) {
  exec(`npm run ${name}`, { maxBuffer: Infinity }, (error, stdout, stderr) => {
    process.stdout.write(stdout);
    process.stderr.write(stderr);
    if (!error) return;
    console.error(`npm run ${name} failed.`);
    process.exitCode = 1;
  });
}
