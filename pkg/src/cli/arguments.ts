import { parseArgs } from "node:util";
import type { Flag } from "./flag.js";
import { didYouMean } from "./suggest.js";
import { UsageError } from "./usage-error.js";

/** A flag with its value ("true" or "false" for a switch), or with no flag, an operand. */
interface Argument {
  flag?: Flag;
  value: string;
  secondValue?: string;
}

type Token = ReturnType<typeof tokenize>[number];
type FlagToken = Extract<Token, { kind: "option" }>;

/** Not strict, because Node 20 knows neither `--no-x` nor `--x=false`. */
function tokenize(args: string[], flags: Flag[]) {
  const options = Object.fromEntries(
    flags.map(({ name, short, value }) => [
      name,
      { type: value ? ("string" as const) : ("boolean" as const), ...(short && { short }) },
    ]),
  );
  const { tokens } = parseArgs({ args, options, strict: false, tokens: true });
  const takesTwo = (token: (typeof tokens)[number] | undefined) =>
    token?.kind === "option" && flags.some(({ name, secondValue }) => secondValue && name === token.name);
  return tokens.flatMap((token, index) => {
    if (token.kind === "positional" && takesTwo(tokens[index - 1])) return [];
    const next = tokens[index + 1];
    return [{ ...token, secondValue: takesTwo(token) && next?.kind === "positional" ? next.value : undefined }];
  });
}

/** As with kubectl, flags may come before the command's name. */
export function findCommandName(argv: string[], flags: Flag[]): { name?: string; rest: string[] } {
  const first = tokenize(argv, flags).find((token) => token.kind === "positional");
  if (!first) return { rest: argv };
  return { name: first.value, rest: argv.filter((_, index) => index !== first.index) };
}

function spellings({ name, value }: Flag): string[] {
  return value ? [`--${name}`] : [`--${name}`, `--no-${name}`];
}

const usageOf = ({ rawName }: FlagToken, { value, secondValue }: Flag) =>
  ["write", rawName, value, secondValue].filter(Boolean).join(" ");

function readValue(token: FlagToken, flag: Flag): string {
  const isShort = !token.rawName.startsWith("--");
  const value = isShort && token.inlineValue ? token.value.replace(/^=/, "") : token.value;
  if (!value || (!token.inlineValue && /^-./.test(value))) {
    throw new UsageError(`${token.rawName} needs a value`, usageOf(token, flag));
  }
  return value;
}

const isBoolean = (word: string | undefined) => word === "true" || word === "false";

function readSwitch(token: FlagToken, flag: Flag, next: string | undefined): string {
  const hint = `write --${flag.name}=true or --${flag.name}=false`;
  if (token.value === undefined && isBoolean(next)) {
    throw new UsageError(`"${next}" after ${token.rawName} would be read as a file name`, hint);
  }
  const value = token.value ?? "true";
  if (!isBoolean(value)) {
    throw new UsageError(`${token.rawName} is true or false, not "${value}"`, hint);
  }
  const negated = token.name !== flag.name;
  return String((value === "true") !== negated);
}

function readFlag(token: FlagToken, flags: Flag[], argv: string[]): Argument {
  const flag = flags.find((candidate) => spellings(candidate).includes(`--${token.name}`));
  // The whole word, so that `-now` is not taken for `-n ow`.
  const written = argv[token.index]?.split("=")[0] ?? token.rawName;
  if (!flag || flags.flatMap(spellings).includes(`-${written}`)) {
    const hint = didYouMean(written, flags.flatMap(spellings));
    throw new UsageError(`there is no flag ${written}`, hint);
  }
  const next = argv[token.index + 1];
  const value = flag.value ? readValue(token, flag) : readSwitch(token, flag, next);
  if (flag.secondValue && !token.secondValue) {
    throw new UsageError(`${token.rawName} needs two values`, usageOf(token, flag));
  }
  return { flag, value, secondValue: token.secondValue };
}

/** A command line, checked against a command's flags. Of a repeated flag, the last counts. */
export class Arguments {
  readonly #items: Argument[];

  constructor(argv: string[], flags: Flag[]) {
    this.#items = tokenize(argv, flags).flatMap((token) => {
      if (token.kind === "option") return [readFlag(token, flags, argv)];
      return token.kind === "positional" ? [{ value: token.value }] : [];
    });
  }

  value(flag: Flag): string | undefined {
    return this.#items.filter((item) => item.flag === flag).at(-1)?.value;
  }

  /** Every use of these flags, in the order written. */
  all(flags: Flag[]): Argument[] {
    return this.#items.filter(({ flag }) => flag && flags.includes(flag));
  }

  /** Undefined when the switch is not given. */
  isOn(flag: Flag): boolean | undefined {
    const value = this.value(flag);
    return value === undefined ? undefined : value === "true";
  }

  /** Removes the first operand and returns it. */
  takeOperand(): string | undefined {
    const index = this.#items.findIndex((item) => !item.flag);
    return index < 0 ? undefined : this.#items.splice(index, 1)[0]?.value;
  }

  /** The operands and every value of `flag`, in the order written. */
  operandsAnd(flag: Flag): string[] {
    return this.#items.filter((item) => !item.flag || item.flag === flag).map(({ value }) => value);
  }
}
