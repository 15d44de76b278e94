// One line on a terminal's standard error, which is written over, and erased before anything else is printed.

import { isatty } from "node:tty";

/** Work that ends sooner shows nothing. */
const QUIET_MILLIS = 500;
const REFRESH_MILLIS = 100;
const ERASE = "\r\x1b[K";

class ProgressLine {
  #due = performance.now() + QUIET_MILLIS;
  #isShown = false;

  /** For work that is known to be long. The engine holds the thread, so no timer could show it later. */
  show(text: string): void {
    if (!isatty(2) || process.env.TERM === "dumb") return;
    process.stderr.write(ERASE + text);
    this.#isShown = true;
    this.#due = performance.now() + REFRESH_MILLIS;
  }

  update(text: () => string): void {
    if (performance.now() >= this.#due) this.show(text());
  }

  erase(): void {
    if (this.#isShown) process.stderr.write(ERASE);
    this.#isShown = false;
  }
}

export const progress = new ProgressLine();
