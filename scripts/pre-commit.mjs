#!/usr/bin/env node
// The command, as the hook of .pre-commit-hooks.yaml runs it from pre-commit's clone of this repository. It builds on
// first use, because npm may refuse to run the `prepare` script of a package that it installs.

import { existsSync } from "node:fs";
import { main } from "./shell.mjs";
import { build } from "./steps/all.mjs";

const command = new URL("../pkg/dist/cli.js", import.meta.url);

if (!existsSync(command)) {
  const checked = process.cwd();
  await main(() => build({ playground: false }));
  process.chdir(checked);
}
if (!process.exitCode) await import(command.href);
