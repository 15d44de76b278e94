import { progress } from "./progress.js";

const CODES = { bold: "1", dim: "2", red: "31", green: "32", yellow: "33", blue: "34" };

export type Style = keyof typeof CODES;
export type Paint = (style: Style | undefined, text: string) => string;

const coloured: Paint = (style, text) => (style ? `\x1b[${CODES[style]}m${text}\x1b[0m` : text);
const plain: Paint = (_, text) => text;

/** How a write fails when the reader has left, as `head` does. */
const CLOSED = new Set(["EPIPE", "ECONNRESET", "EOF", "ERR_STREAM_DESTROYED"]);

class Output {
  readonly isTerminal: boolean;
  readonly paint: Paint;
  readonly #stream: NodeJS.WriteStream;

  constructor(stream: NodeJS.WriteStream) {
    const { NO_COLOR, TERM } = process.env;
    this.isTerminal = Boolean(stream.isTTY);
    this.paint = this.isTerminal && !NO_COLOR && TERM !== "dumb" ? coloured : plain;
    this.#stream = stream;
    // `write` hears of each failure. Without a listener Node would also throw it.
    stream.on("error", () => {});
  }

  /** Resolves once the system has all of the text, or to false if the reader has left. */
  write(text: string): Promise<boolean> {
    progress.erase();
    if (text === "") return Promise.resolve(true);
    return new Promise((resolve, reject) => {
      this.#stream.write(text, (error?: NodeJS.ErrnoException | null) => {
        if (!error || CLOSED.has(error.code ?? "")) resolve(!error);
        else reject(new Error(`cannot write the output: ${error.message}`));
      });
    });
  }
}

export const stdout = new Output(process.stdout);
export const stderr = new Output(process.stderr);
