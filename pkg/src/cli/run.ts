import { version } from "../../../package.json";
import { Arguments, findCommandName } from "./arguments.js";
import { type Command, Status } from "./command.js";
import { COMMANDS } from "./commands/index.js";
import { COMPLETE } from "./completion/scripts.js";
import { HELP, VERSION } from "./flag.js";
import { commandHelp, overview } from "./help.js";
import { NoInput } from "./input.js";
import { formatError } from "./print/diagnostics.js";
import { stderr, stdout } from "./print/stream.js";
import { argumentsOf, type Program } from "./program.js";
import { didYouMean } from "./suggest.js";
import { UsageError } from "./usage-error.js";

function commandNamed(name: string): Command {
  const command = COMMANDS.find((candidate) => candidate.name === name);
  if (command) return command;
  const names = COMMANDS.map((candidate) => candidate.name);
  throw new UsageError(
    `there is no command "${name}"`,
    didYouMean(name, names) ?? `the commands are ${names.join(", ")}`,
  );
}

async function answer(text: string): Promise<Status> {
  await stdout.write(text);
  return Status.fine;
}

async function runWithoutCommand(argv: string[], program: Program): Promise<Status> {
  const args = new Arguments(argv, [HELP, VERSION]);
  if (args.isOn(VERSION)) return answer(`kubetaint ${version}\n`);
  if (args.isOn(HELP)) return answer(overview(COMMANDS, program));
  await stderr.write(overview(COMMANDS, program));
  return Status.wrongCall;
}

async function runCommand(command: Command, argv: string[], program: Program): Promise<Status> {
  const args = argumentsOf(command, argv, program);
  if (args.isOn(HELP)) return answer(commandHelp(command, program));
  if (args.isOn(VERSION)) return answer(`kubetaint ${version}\n`);
  try {
    return await command.run(args);
  } catch (error) {
    if (!(error instanceof NoInput)) throw error;
    await stderr.write(`${commandHelp(command, program)}\n${formatError(error.message, stderr.paint)}`);
    return Status.wrongCall;
  }
}

function messageOf(error: unknown): string {
  if (!(error instanceof Error)) return String(error);
  if (error instanceof RangeError && error.message === "Invalid string length") {
    return "limit-exceeded: the output would be too long; ask about one namespace, or print it as text";
  }
  return "code" in error && error.code === "limit-exceeded" ? `limit-exceeded: ${error.message}` : error.message;
}

async function run(argv: string[], program: Program): Promise<Status> {
  if (argv[0] === COMPLETE)
    return answer(await (await import("./completion/complete.js")).complete(COMMANDS, argv.slice(1), program));
  let command: Command | undefined;
  try {
    const flags = COMMANDS.flatMap((candidate) => candidate.flags);
    const { name, rest } = findCommandName(argv, flags);
    if (name === undefined) return await runWithoutCommand(rest, program);
    if (name === "help" || name === "version") return await run([...rest, `--${name}`], program);
    command = commandNamed(name);
    return await runCommand(command, rest, program);
  } catch (error) {
    const message = messageOf(error);
    const help = `see "${program.name} ${command ? `${command.name} ` : ""}--help"`;
    const hint = error instanceof UsageError ? (error.hint ?? help) : undefined;
    await stderr.write(formatError(message, stderr.paint, hint));
    return Status.wrongCall;
  }
}

/** `process.exit` would drop output that a slow reader has not taken yet. */
export function start(program: Program, argv = process.argv.slice(2)): void {
  void run(argv, program).then((status) => {
    process.exitCode = status;
  });
}
