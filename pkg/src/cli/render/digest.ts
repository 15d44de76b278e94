// A digest of what something may read, by which a comparison learns that it has changed.

import { createHash } from "node:crypto";
import { readdirSync, readFileSync, realpathSync, statSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { KUSTOMIZATION_NAMES, Kustomization } from "../repository/kustomization.js";
import { placeOf } from "../repository/part.js";
import { foldersOf } from "./helm.js";

const UNREAD = /^(\.git|node_modules|README.*)$/;

/** The files at and under these paths, and those that the kustomizations and charts among them name. */
export function filesUnder(paths: Iterable<string>): string[] {
  const [open, entered, files] = [new Set(paths), new Set<string>(), [] as string[]];
  for (const path of open) {
    const stats = statSync(path, { throwIfNoEntry: false });
    if (stats?.isFile()) {
      files.push(path);
      const [name, folder] = [basename(path), dirname(path)];
      if (KUSTOMIZATION_NAMES.includes(name)) for (const read of new Kustomization(folder).reads) open.add(read);
      if (name === "Chart.yaml") for (const chart of foldersOf(folder)) open.add(chart);
    } else if (stats?.isDirectory() && entered.size < entered.add(realpathSync(path)).size) {
      for (const name of readdirSync(path)) if (!UNREAD.test(name)) open.add(join(path, name));
    }
  }
  return files.sort();
}

const sorted = (_: string, value: unknown) =>
  typeof value === "object" && value !== null && !Array.isArray(value)
    ? Object.fromEntries(Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1)))
    : value;

export function digestOf(data: unknown, files: string[], base: string): string {
  const hash = createHash("sha256").update(JSON.stringify([data], sorted));
  for (const file of files) {
    const bytes = readFileSync(file);
    hash.update(`${placeOf(base, file)} ${bytes.length} `).update(bytes);
  }
  return hash.digest("hex");
}
