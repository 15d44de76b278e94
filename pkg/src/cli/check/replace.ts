import { randomUUID } from "node:crypto";
import * as fs from "node:fs";
import { dirname, join } from "node:path";

function writeLike(path: string, bytes: Uint8Array, { mode, uid, gid }: fs.Stats): void {
  const file = fs.openSync(path, "wx", 0o600);
  try {
    fs.writeFileSync(file, bytes);
    try {
      fs.fchownSync(file, uid, gid);
    } catch {
      // Only root may give a file away.
    }
    fs.fchmodSync(file, mode & 0o7777);
    fs.fsyncSync(file);
  } finally {
    fs.closeSync(file);
  }
}

/** Replaces the file that `path` leads to in one step: a reader sees all of `before` or all of `after`. */
export function replaceFile(path: string, before: Uint8Array, after: Uint8Array): void {
  const stats = fs.statSync(path);
  if (!stats.isFile()) throw new Error("it is not a regular file");
  const real = fs.realpathSync(path);
  // A rename would replace a read-only file too.
  fs.accessSync(real, fs.constants.W_OK);
  const temporary = join(dirname(real), `.kubetaint-${randomUUID()}`);
  try {
    writeLike(temporary, after, stats);
    if (!fs.readFileSync(real).equals(before)) throw new Error("it has changed since it was read");
    fs.renameSync(temporary, real);
  } finally {
    fs.rmSync(temporary, { force: true });
  }
}
