import { spawn, spawnSync } from "node:child_process";
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";

export const root = fileURLToPath(new URL("../..", import.meta.url));
export const manifest = JSON.parse(readFileSync(join(root, "package.json"), "utf8"));
const bin = join(root, manifest.bin.kubetaint);

const environment = (extra) => ({ ...process.env, NO_COLOR: "", GITHUB_STEP_SUMMARY: "", TERM: "xterm", ...extra });

function finish(program, args, { env, cwd = root, ...rest }) {
  const options = { cwd, env: environment(env), encoding: "utf8", maxBuffer: 2 ** 30, timeout: 120_000, ...rest };
  const { error, status, stdout, stderr } = spawnSync(program, args, options);
  // A wrong call ends before it has read its input.
  if (error && error.code !== "EPIPE") throw error;
  return { status, stdout, stderr };
}

/** Runs the built command to its end. Options are those of `spawnSync`, such as `input` and `cwd`. */
export function kubetaint(args, options = {}) {
  return finish(process.execPath, [bin, ...args], options);
}

/** Runs it on a pseudo-terminal, where `stdout` is all that the screen shows. */
export function kubetaintOnTerminal(args, options = {}) {
  const words = [process.execPath, bin, ...args];
  const line = words.map((word) => `'${word.replaceAll("'", "'\\''")}'`).join(" ");
  const scriptArgs = process.platform === "linux" ? ["-qec", line, "/dev/null"] : ["-q", "/dev/null", ...words];
  const { status, stdout } = finish("script", scriptArgs, { stdio: ["ignore", "pipe", "pipe"], ...options });
  return { status, stdout: stdout.replaceAll("\r\n", "\n") };
}

/** Starts it and returns the child process. */
export function startKubetaint(args, { env, cwd = root } = {}) {
  return spawn(process.execPath, [bin, ...args], { cwd, env: environment(env) });
}

/** A temporary folder that holds `files` (path to content) until the test ends. */
export function folderWith(test, files) {
  const folder = mkdtempSync(join(tmpdir(), "kubetaint-"));
  test.after(() => rmSync(folder, { recursive: true }));
  for (const [path, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), content);
  }
  return folder;
}
