import { fstatSync, writeFileSync } from "node:fs";
import picocolors from "picocolors";
import { progress } from "./progress.js";
import { withoutWorkflowCommands } from "./text.js";

export type Style = "bold" | "dim" | "red" | "green" | "yellow" | "blue";
export type Paint = (style: Style | undefined, text: string) => string;

export const plain: Paint = (_, text) => text;

/** How a write fails when the reader has left, as `head` does. */
const CLOSED = new Set(["EPIPE", "ECONNRESET", "EOF", "ERR_STREAM_DESTROYED"]);

type Stream = NodeJS.WriteStream & { fd: number };

class Output {
  readonly isTerminal: boolean;
  readonly paint: Paint;
  readonly #stream: Stream;

  constructor(stream: Stream) {
    const { NO_COLOR, TERM } = process.env;
    this.isTerminal = Boolean(stream.isTTY);
    // picocolors' own test looks only at standard output, and turns colour on in a pipe when `CI` is set.
    const colours = picocolors.createColors(this.isTerminal && !NO_COLOR && TERM !== "dumb");
    this.paint = (style, text) => (style ? colours[style](text) : text);
    this.#stream = stream;
    // `write` hears of each failure. Without a listener Node would also throw it.
    stream.on("error", () => {});
  }

  /** Takes whole lines. Resolves once the system has all of them, or to false if the reader has left. */
  write(text: string): Promise<boolean> {
    return this.writeWorkflowCommands(withoutWorkflowCommands(text));
  }

  /** Like `write`, for lines of our own that GitHub's runner is meant to obey. */
  async writeWorkflowCommands(text: string): Promise<boolean> {
    progress.erase();
    const error = text === "" ? undefined : await this.#send(text).catch((thrown: NodeJS.ErrnoException) => thrown);
    if (!error || CLOSED.has(error.code ?? "")) return !error;
    throw new Error(`cannot write the output: ${error.message}`);
  }

  /** Node's stream for a file does not notice a write that is cut short, as by a full disk. */
  async #send(text: string): Promise<NodeJS.ErrnoException | null | undefined> {
    if (!fstatSync(this.#stream.fd).isFile()) return new Promise((resolve) => this.#stream.write(text, resolve));
    writeFileSync(this.#stream.fd, text);
    return undefined;
  }
}

export const stdout = new Output(process.stdout);
export const stderr = new Output(process.stderr);
