import { mkdirSync, mkdtempSync, rmSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import { build } from "esbuild";

const inProject = (path) => fileURLToPath(new URL(`../../${path}`, import.meta.url));

/** Imports a module of www/src that needs no page. */
export async function importSource(path) {
  // Inside the project, where its packages resolve.
  mkdirSync(inProject("target"), { recursive: true });
  const folder = mkdtempSync(inProject("target/source-"));
  const outfile = join(folder, "module.mjs");
  try {
    const entryPoints = [inProject(`www/src/${path}`)];
    await build({ entryPoints, outfile, bundle: true, format: "esm", packages: "external", tsconfigRaw: "{}" });
    return await import(pathToFileURL(outfile));
  } finally {
    rmSync(folder, { recursive: true });
  }
}
