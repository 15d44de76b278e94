import { readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { isatty } from "node:tty";
import { getSystemErrorMap } from "node:util";
import type { Flag } from "./flag.js";

export const FILENAME: Flag = {
  name: "filename",
  short: "f",
  value: "PATH",
  help: "A file, a folder, or - for standard input; repeatable",
};

/** Bytes, because the library works out the encoding. */
export interface SourceFile {
  file: string;
  text: Uint8Array;
}

export interface Files {
  sources: SourceFile[];
  /** A message for each path that could not be read. */
  failures: string[];
}

/** No path was given, and reading standard input would wait on the keyboard. */
export class NoInput extends Error {
  constructor() {
    super("no input: name a file or folder, or pipe in YAML or JSON");
  }
}

export const STANDARD_INPUT = "<stdin>";

/** A program that fails earlier in a pipe leaves no text, and that must not pass. */
export const isBlank = ({ text }: SourceFile): boolean => text.every((byte) => byte <= 0x20);

const MANIFEST = /\.(ya?ml|json)$/i;
/** A kustomization need not have a `kind`, and would then be reported as no object. */
const PASSED_OVER = /^(\..*|node_modules|kustomization\.ya?ml)$/s;

export function reason(error: unknown): string {
  const { errno, message } = error as NodeJS.ErrnoException;
  return getSystemErrorMap().get(errno ?? 0)?.[1] ?? message;
}

function isFolder(path: string): boolean {
  try {
    return statSync(path).isDirectory();
  } catch {
    return false;
  }
}

class Reader implements Files {
  readonly sources: SourceFile[] = [];
  readonly failures: string[] = [];
  /** Files and folders by inode, so that each is read once however many links lead to it. */
  readonly #seen = new Set<string>();

  async readStandardInput(): Promise<void> {
    if (!this.#isNew("-")) return;
    try {
      const chunks: Buffer[] = [];
      for await (const chunk of process.stdin) chunks.push(chunk);
      this.sources.push({ file: STANDARD_INPUT, text: Buffer.concat(chunks) });
    } catch (error) {
      this.failures.push(`cannot read standard input: ${reason(error)}`);
    }
  }

  readPath(path: string, mayBeEmpty: boolean): void {
    if (!this.#visit(path, true) && !mayBeEmpty) this.failures.push(`no .yaml, .yml or .json file in ${path}`);
  }

  #isNew(identity: string): boolean {
    if (this.#seen.has(identity)) return false;
    this.#seen.add(identity);
    return true;
  }

  /** False for a folder with nothing to read. A pipe is read only when named: it may never end. */
  #visit(path: string, named: boolean): boolean {
    try {
      const stats = statSync(path, { bigint: true });
      // Some network drives give every file the inode 0.
      if (stats.ino !== 0n && !this.#isNew(`${stats.dev}:${stats.ino}`)) return true;
      if (stats.isDirectory()) return this.#visitFolder(path);
      if (!named && !stats.isFile()) return false;
      this.sources.push({ file: path, text: readFileSync(path) });
    } catch (error) {
      this.failures.push(`cannot read ${path}: ${reason(error)}`);
    }
    return true;
  }

  #visitFolder(folder: string): boolean {
    return readdirSync(folder)
      .filter((name) => !PASSED_OVER.test(name))
      .sort()
      .map((name) => join(folder, name))
      .filter((path) => MANIFEST.test(path) || isFolder(path))
      .map((path) => this.#visit(path, false))
      .includes(true);
  }
}

/** Reads files, folders and `-` in the order given. No path at all means standard input. */
export async function readFiles(paths: string[], { mayBeEmpty = false } = {}): Promise<Files> {
  if (paths.length === 0 && isatty(0)) throw new NoInput();
  const reader = new Reader();
  for (const path of paths.length > 0 ? paths : ["-"]) {
    if (path === "-") await reader.readStandardInput();
    else reader.readPath(path, mayBeEmpty);
  }
  return reader;
}
