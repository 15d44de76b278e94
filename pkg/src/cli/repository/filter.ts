// The paths that a walk leaves out: those of `--exclude`, and those that git ignores.

import { existsSync, readFileSync } from "node:fs";
import { dirname, isAbsolute, join, relative, resolve, sep } from "node:path";
import ignore, { type Ignore } from "ignore";
import { isInside } from "./source.js";

/** Patterns, and the folder that they are relative to. */
interface Rules {
  folder: string;
  patterns: Ignore;
}

const compile = (patterns: string | string[]) => ignore({ ignorecase: false, allowRelativePaths: true }).add(patterns);

const within = (folder: string, path: string, isFolder: boolean) =>
  relative(folder, path).split(sep).join("/") + (isFolder ? "/" : "");

/** The folders above `folder` in its git repository, outermost first. Outside a repository there are none. */
export function foldersAbove(folder: string): string[] {
  const above: string[] = [];
  for (let at = resolve(folder); !existsSync(join(at, ".git")); at = dirname(at)) {
    if (dirname(at) === at) return [];
    above.unshift(dirname(at));
  }
  return above;
}

/** The `.gitignore` files that govern one folder. */
export class GitIgnore {
  /** Innermost first. */
  private constructor(private readonly rules: Rules[]) {}

  /** Those above a folder that was named. If they ignore that very folder, naming it overrules them. */
  static above(folder: string): GitIgnore {
    const none = new GitIgnore([]);
    const found = foldersAbove(folder).reduce((outer, inner) => outer.entering(inner), none);
    return found.ignores(folder, true) ? none : found;
  }

  entering(folder: string): GitIgnore {
    try {
      const patterns = compile(readFileSync(join(folder, ".gitignore"), "utf8"));
      return new GitIgnore([{ folder, patterns }, ...this.rules]);
    } catch {
      // As in git, one that is absent or unreadable ignores nothing.
      return this;
    }
  }

  /** The nearest file that has a say decides. */
  ignores(path: string, isFolder: boolean): boolean {
    for (const { folder, patterns } of this.rules) {
      const { ignored, unignored } = patterns.test(within(folder, path, isFolder));
      if (ignored || unignored) return ignored;
    }
    return false;
  }
}

/** Globs are written as in `.gitignore`, from the working folder or from the folder that was named. */
export function excluder(globs: string[], named: string): (path: string, isFolder: boolean) => boolean {
  const written = (glob: string) => (isAbsolute(glob) && isInside(".", glob) ? `/${within(".", glob, false)}` : glob);
  const patterns = compile(globs.map((glob) => written(glob).replace(/^\.\//, "/")));
  return (path, isFolder) =>
    globs.length > 0 && [".", named].some((base) => patterns.ignores(within(base, path, isFolder)));
}
