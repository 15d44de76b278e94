// Lists and replaces files, and remembers what was built from what.

import { createHash } from "node:crypto";
import { existsSync, mkdirSync, readdirSync, readFileSync, renameSync, rmSync, statSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";

/** Holds the build's lock, stamps and intermediate files. */
export const WORK = "target/package";

/**
 * The file at `path`, or every file under it.
 * @param {string} path
 * @returns {string[]}
 */
export function filesOf(path) {
  const stats = statSync(path, { throwIfNoEntry: false });
  if (!stats?.isDirectory()) return stats ? [path] : [];
  const names = readdirSync(path).filter((name) => name !== "node_modules");
  return names.sort().flatMap((name) => filesOf(`${path}/${name}`));
}

/** @param {string[]} paths */
function digest(paths) {
  const hash = createHash("sha256");
  for (const file of paths.flatMap(filesOf)) hash.update(`${file}\0`).update(readFileSync(file));
  return hash.digest("hex");
}

/**
 * Runs `build` unless the inputs and the outputs are both as its last run left them.
 * @param {string} name
 * @param {{ inputs: string[], outputs: string[] }} paths
 * @param {() => unknown} build
 */
export async function step(name, { inputs, outputs }, build) {
  const stamp = `${WORK}/${name}.stamp`;
  const before = digest([...inputs, "scripts", "package-lock.json"]);
  if (existsSync(stamp) && readFileSync(stamp, "utf8") === before + digest(outputs)) return;
  console.error(`> building the ${name}`);
  await build();
  writeFileSync(stamp, before + digest(outputs));
}

/**
 * Makes `folder` hold exactly `files`. Each is renamed into place, so a reader never finds one missing or cut short.
 * @param {string} folder
 * @param {Map<string, string | Uint8Array>} files by relative path
 */
export function publish(folder, files) {
  const changed = [...files].flatMap(([name, content], index) => {
    const [target, staged, bytes] = [`${folder}/${name}`, `${folder}/.staged-${index}`, Buffer.from(content)];
    if (existsSync(target) && readFileSync(target).equals(bytes)) return [];
    mkdirSync(dirname(target), { recursive: true });
    writeFileSync(staged, bytes, { mode: bytes.toString("latin1", 0, 2) === "#!" ? 0o755 : 0o644 });
    return [{ staged, target }];
  });
  for (const { staged, target } of changed) renameSync(staged, target);
  for (const file of filesOf(folder)) if (!files.has(file.slice(folder.length + 1))) rmSync(file);
}
