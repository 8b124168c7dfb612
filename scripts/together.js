// Runs the named npm scripts side by side, and fails if any does. The first prints as it goes, and the others whole.
import { exec } from "node:child_process";

for (const [index, name] of process.argv.slice(2).entries()) {
  const child = exec(`npm run ${name}`, { maxBuffer: Infinity }, (error, stdout, stderr) => {
    if (index > 0) process.stdout.write(stdout);
    if (index > 0) process.stderr.write(stderr);
    if (!error) return;
    console.error(`npm run ${name} failed.`);
    process.exitCode = 1;
  });
  if (index > 0) continue;
  child.stdout.pipe(process.stdout);
  child.stderr.pipe(process.stderr);
}
