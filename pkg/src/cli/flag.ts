export interface Flag {
  name: string;
  short?: string;
  /** What help calls the value. A flag without one is a switch: `--x`, `--no-x`, `--x=false`. */
  value?: string;
  /** What help calls the word that must follow the value. */
  secondValue?: string;
  /** The values that completion offers. */
  choices?(): string[];
  /** Help shows such a switch as `--no-x`. The default itself is the library's. */
  onByDefault?: boolean;
  help: string;
}

export const HELP: Flag = { name: "help", short: "h", help: "Show this help" };
export const VERSION: Flag = { name: "version", short: "v", help: "Show the version" };
