// A user's copy of an example: the packed tarball installed, and its other packages linked from this repository.

import { spawn } from "node:child_process";
import { cpSync, mkdirSync, readFileSync, symlinkSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { after } from "node:test";
import { createConsumer, root } from "../package/consumer.mjs";
import { follow } from "../server/api.mjs";

export const manifestOf = (folder) => JSON.parse(readFileSync(join(folder, "package.json"), "utf8"));

/** What running the example in place leaves behind. */
const LEFTOVERS = ["node_modules", "build", "dist"];

export function copyExample(name) {
  const consumer = createConsumer();
  const { folder, env } = consumer;
  const running = [];
  after(async () => {
    await Promise.all(running.map((stop) => stop()));
    consumer.remove();
  });
  const filter = (path) => !LEFTOVERS.includes(basename(path));
  cpSync(join(root, "examples", name), folder, { recursive: true, filter });
  const { dependencies, devDependencies } = manifestOf(folder);
  for (const dependency of Object.keys({ ...dependencies, ...devDependencies })) {
    if (dependency !== "kubetaint") link(dependency, join(folder, "node_modules"));
  }
  return {
    ...consumer,
    /** Starts an installed program. It is ended by `stop`, or when the file's tests are over. */
    start(program, args, variables) {
      const options = { cwd: folder, env: { ...env, NO_COLOR: "1", ...variables } };
      const child = spawn(join(folder, "node_modules/.bin", program), args, options);
      const closed = new Promise((resolve) => child.on("close", resolve));
      const stop = () => {
        child.kill("SIGKILL");
        return closed;
      };
      running.push(stop);
      return { output: follow(child.stdout), errors: follow(child.stderr), stop };
    },
  };
}

function link(name, modules) {
  const source = join(root, "node_modules", name);
  mkdirSync(dirname(join(modules, name)), { recursive: true });
  symlinkSync(source, join(modules, name));
  const { bin = {} } = manifestOf(source);
  for (const [program, path] of Object.entries(bin)) symlinkSync(join(source, path), join(modules, ".bin", program));
}
