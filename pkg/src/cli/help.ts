import type { Command } from "./command.js";
import { type Flag, HELP, VERSION } from "./flag.js";
import { EXCLUDE, FILENAME } from "./input.js";
import { LIVE } from "./live/access.js";
import { stdout } from "./print/stream.js";
import { formatTable } from "./print/table.js";
import { isLiveIn, type Program } from "./program.js";

const exitStatus = (finds = "the input has errors") => `Exit status:
  0 fine; 1 ${finds}; 2 a wrong call or an unreadable file
`;

const SWITCH_FORMS = "A switch also takes =true or =false: --failover=false is --no-failover.\n";

function list(title: string, rows: string[][]): string {
  const cells = rows.map((row) => row.map((text) => ({ text })));
  return `${title}:\n${formatTable(cells, stdout.paint, "  ")}`;
}

function flagRow({ name, short, value, secondValue, onByDefault, help }: Flag): string[] {
  const long = [`--${onByDefault ? "no-" : ""}${name}`, value, secondValue].filter(Boolean).join(" ");
  return [short ? `-${short}, ${long}` : long, help];
}

function exampleList(examples: Command["examples"]): string {
  const entries = examples.map(({ purpose, line }) => `  # ${purpose}\n  ${line}\n`);
  return `Examples:\n${entries.join("\n")}`;
}

export function overview(commands: Command[], { name }: Program): string {
  return [
    "kubetaint tells which taints Karmada clusters and Kubernetes nodes get, why, and what becomes of the apps.\n",
    `Usage:\n  ${name} COMMAND [PATH...] [flags]\n`,
    list(
      "Commands",
      commands.map(({ name, summary }) => [name, summary]),
    ),
    exampleList(commands.flatMap(({ examples }) => examples.slice(0, 1))),
    list("Flags", [HELP, VERSION].map(flagRow)),
    `Run "${name} COMMAND --help" for the flags of a command.\n`,
  ].join("\n");
}

const NOT_LIVE: Flag = { ...LIVE, onByDefault: true, help: "Read only the paths, and do not run kubectl" };

function pathNote(command: Command, isLive: boolean): string[] {
  if (!command.flags.includes(EXCLUDE) && !command.flags.includes(FILENAME)) return [];
  const rest = isLive
    ? "Its objects join or replace the live ones."
    : (command.input ?? "With none, standard input is read.");
  return [`A PATH is a YAML or JSON file, or a folder of them. ${rest}\n`];
}

export function commandHelp(command: Command, program: Program): string {
  const { name, operands, description, finds, examples } = command;
  const isLive = isLiveIn(command, program);
  const flags = command.flags.map((flag) => (isLive && flag === LIVE ? NOT_LIVE : flag));
  return [
    `${description}\n`,
    `Usage:\n  ${program.name} ${name} ${operands} [flags]\n`,
    ...pathNote(command, isLive),
    exampleList(examples),
    list("Flags", [...flags, HELP].map(flagRow)),
    ...(flags.some(({ name }) => name === "failover") ? [SWITCH_FORMS] : []),
    exitStatus(finds),
  ].join("\n");
}
