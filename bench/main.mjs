// `npm run bench`: builds the package, and prints a Markdown table for each suite.

import { readFileSync, writeFileSync } from "node:fs";
import { cpus, totalmem, type } from "node:os";
import { resolve } from "node:path";
import { parseArgs } from "node:util";
import { Failure, main } from "../scripts/shell.mjs";
import { build } from "../scripts/steps/all.mjs";
import { line } from "./table.mjs";

/** Each is a file here that exports `measure`. The usual ones have a pair of markers in the page. */
const USUAL = ["large", "shapes", "command", "speed", "load"];
const SUITES = [
  ...USUAL,
  "browser",
  "element",
  "scale",
  "memory",
  "placement",
  "fleet",
  "watchers",
  "proofs",
  "limits",
];
const PAGE = "docs/performance.md";
/** The README repeats these rows of these suites. */
const HEADLINES = /** @type {Record<string, RegExp>} */ ({
  speed: /^\| (YAML as kubectl|JSON, |Parsed objects)/,
  large: /^\| production/,
});

const USAGE = `Usage: npm run bench -- [SUITE...] [--browser] [--rows TEXT] [--update | --against DIR]
  SUITE      ${SUITES.join(", ")}. The default is ${USUAL.join(", ")}.
  --browser  The suite "browser": the rows of "speed" in Chromium
  --rows     Only the rows whose name holds TEXT
  --update   Rewrite the tables in ${PAGE} and the README
  --against  The suite "speed" alone, with the build in DIR, another checkout, in place of the peer`;

/** Where the command was typed. Both npm and `main` move to the project's root. */
const START = process.env.INIT_CWD ?? process.cwd();

function readArguments() {
  try {
    const { values, positionals } = parseArgs({
      allowPositionals: true,
      options: {
        against: { type: "string" },
        browser: { type: "boolean" },
        rows: { type: "string" },
        update: { type: "boolean" },
      },
    });
    const named = values.browser ? [...positionals, "browser"] : positionals;
    const unknown = named.find((name) => !SUITES.includes(name));
    if (unknown !== undefined) throw new Error(`There is no suite "${unknown}"`);
    if (values.update && values.rows !== undefined) throw new Error("--update writes whole tables, so takes no --rows");
    if (values.against !== undefined) {
      if (values.against === "") throw new Error("--against needs a folder");
      if (values.update) throw new Error("--update writes the peer's times, so takes no --against");
      if (named.some((name) => name !== "speed")) throw new Error('--against is only for the suite "speed"');
      return { ...values, against: resolve(START, values.against), suites: ["speed"] };
    }
    return { ...values, suites: named.length > 0 ? named : USUAL };
  } catch (error) {
    throw new Failure(`${/** @type {Error} */ (error).message}\n${USAGE}`);
  }
}

/** @type {(file: string, name: string, text: string) => void} */
function rewrite(file, name, text) {
  const [open, close] = [`<!-- bench:${name} -->`, `<!-- /bench:${name} -->`];
  const page = readFileSync(file, "utf8");
  const [start, end] = [page.indexOf(open), page.indexOf(close)];
  if (start < 0 || end < start) throw new Failure(`${file} needs the markers ${open} and ${close}`);
  writeFileSync(file, `${page.slice(0, start)}${open}\n\n${text}\n\n${page.slice(end)}`);
}

/**
 * Prints each row as it comes. A row of one cell is a note under the table.
 * @param {AsyncIterable<string[]>} rows
 */
async function print(rows) {
  /** @type {string[]} */
  const lines = [];
  for await (const cells of rows) {
    const rule = lines.length === 0 ? `\n|${"---|".repeat(cells.length)}` : "";
    lines.push(cells.length === 1 ? `\n${cells[0]}.` : line(cells) + rule);
    console.log(lines.at(-1));
  }
  return lines;
}

/**
 * Imports on demand, because a suite needs the package built.
 * @type {(name: string, against: string | undefined) => Promise<import("./table.mjs").Suite>}
 */
async function loadSuite(name, against) {
  if (against === undefined) return (await import(`./${name}.mjs`)).measure;
  const { measureAgainst } = await import("./against.mjs");
  return (wanted) => measureAgainst(against, wanted);
}

await main(async () => {
  const { suites, rows = "", update, against } = readArguments();
  delete process.env.KUBETAINT_FAST;
  await build({ playground: false });
  const machine = `${cpus()[0]?.model.trim()}, ${cpus().length} cores, ${Math.round(totalmem() / 2 ** 30)} GiB`;
  const hardware = `${machine}, ${type()} ${process.arch}, Node ${process.versions.node}.`;
  console.log(hardware);
  let measured = 0;
  /** @param {string} name */
  const wanted = (name) => name.toLowerCase().includes(rows.toLowerCase()) && ++measured > 0;
  for (const name of suites) {
    console.log(`\n## ${name}\n`);
    const measure = await loadSuite(name, against);
    const lines = await print(measure(wanted));
    if (!update || !USUAL.includes(name)) continue;
    rewrite(PAGE, "hardware", hardware);
    rewrite(PAGE, name, lines.join("\n"));
    const headline = HEADLINES[name];
    if (headline)
      rewrite("README.md", name, lines.filter((row, index) => index === 0 || headline.test(row)).join("\n"));
  }
  if (measured === 0) throw new Failure(`No row's name holds "${rows}"`);
});
