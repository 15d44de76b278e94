// The words that may come next on a command line.

import { evaluate } from "kubetaint";
import { findCommandName } from "../arguments.js";
import type { Command } from "../command.js";
import { type Flag, HELP } from "../flag.js";
import { readAccess } from "../live/access.js";
import { fetchLive, sourcesOf } from "../live/fetch.js";
import { argumentsOf, type Program } from "../program.js";

type Offer = [word: string, description?: string];

/** Values that are paths, and values that are names of clusters or nodes. */
const [PATHS, TARGETS] = [/^(PATH|FILE)$/, /^TARGETS?$/];

function answer(offers: Offer[], typed: string, withFiles = false): string {
  const lines = offers.filter(([word]) => word.startsWith(typed)).map((offer) => `${offer.join("\t")}\n`);
  return `${lines.join("")}:${withFiles ? 0 : 4}\n`;
}

/** None if the line reads no API server, is still wrong, or kubectl fails: a prompt is no place for an error. */
async function liveTargets(command: Command, words: string[], program: Program): Promise<string[]> {
  try {
    const access = readAccess(argumentsOf(command, words, program));
    if (!access) return [];
    const listings = await fetchLive(
      { ...access, flags: [...access.flags, "--request-timeout=5s"] },
      { roles: [] },
      [],
    );
    return evaluate(sourcesOf(listings))
      .targets.map(({ name }) => name)
      .filter((name) => /^[\w.-]+$/.test(name));
  } catch {
    return [];
  }
}

const isSpelt = (flag: Flag, word: string | undefined) =>
  word === `--${flag.name}` || (flag.short !== undefined && word === `-${flag.short}`);

export async function complete(commands: Command[], words: string[], program: Program): Promise<string> {
  const typed = words.at(-1) ?? "";
  const { name, rest } = findCommandName(
    words.slice(0, -1),
    commands.flatMap(({ flags }) => flags),
  );
  const command = commands.find((candidate) => candidate.name === name);
  if (!command)
    return answer(
      name === undefined || name === "help" ? commands.map(({ name, summary }) => [name, summary]) : [],
      typed,
    );

  // The value of a flag is the next word, or follows an equals sign.
  const [, inline] = /^(--[^=]+)=/.exec(typed) ?? [];
  const flag = command.flags.find((candidate) => candidate.value && isSpelt(candidate, inline ?? rest.at(-1)));
  if (flag?.value) {
    const earlier = inline ? rest : rest.slice(0, -1);
    // Only the last of a list is completed.
    const kept = typed.slice(0, Math.max(typed.lastIndexOf(",") + 1, inline ? inline.length + 1 : 0));
    const values = TARGETS.test(flag.value) ? await liveTargets(command, earlier, program) : (flag.choices?.() ?? []);
    return answer(
      values.map((value) => [kept + value]),
      typed,
      PATHS.test(flag.value),
    );
  }
  if (typed.startsWith("-")) {
    const flags = [...command.flags, HELP];
    return answer(
      flags.map(({ name, onByDefault, help }) => [`--${onByDefault ? "no-" : ""}${name}`, help]),
      typed,
    );
  }
  return answer(command.choices?.map((choice) => [choice]) ?? [], typed, !command.choices);
}
