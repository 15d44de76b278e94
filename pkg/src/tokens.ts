// The run of tokens that stands for parsed objects. `src/read/syntax/flattened.rs` is the other half.

export const LITERAL = 0;
export const STRING = 1;
export const MAP = 2;
export const LIST = 3;
export const CLOSE = 4;
export const UNREADABLE = 5;
export const OVER_LIMIT = 6;

export interface Limits {
  sourceBytes: number;
  objectBytes: number;
  nestingDepth: number;
}

/** Ends the walk through one object of the input. */
export class Unreadable {
  readonly path: (string | number)[] = [];
  constructor(
    readonly tag: number,
    readonly reason: string,
  ) {}
}

export const LONE_SURROGATE = /\p{Surrogate}/u;

export function hasLoneSurrogate(text: string): boolean {
  const { isWellFormed } = text as { isWellFormed?: () => boolean };
  return isWellFormed ? !isWellFormed.call(text) : LONE_SURROGATE.test(text);
}

export function unreadable(reason: string): Unreadable {
  return new Unreadable(UNREADABLE, reason);
}

export class Tokens {
  tokens = new Uint32Array(256);
  length = 0;
  readonly strings: string[] = [];
  private readonly numbers = new Map<string, number>();
  /** In the bytes that the engine needs. Shared parts count each time, so that they cannot multiply without bound. */
  protected room: number;

  constructor(protected readonly limits: Limits) {
    this.room = limits.objectBytes;
  }

  protected push(tag: number, text: string): void {
    this.room -= text.length;
    this.token(this.tokenOf(tag, text));
  }

  protected tokenOf(tag: number, text: string): number {
    let number = this.numbers.get(text);
    if (number === undefined) {
      if (hasLoneSurrogate(text)) throw unreadable("holds a lone surrogate, which is no text");
      number = this.strings.push(text) - 1;
      this.numbers.set(text, number);
    }
    return (number << 3) | tag;
  }

  protected token(token: number): void {
    this.room -= 16;
    if (this.room < 0) {
      throw new Unreadable(OVER_LIMIT, `takes this source past the limit of ${this.limits.objectBytes >> 20} MiB`);
    }
    if (this.length === this.tokens.length) {
      const tokens = new Uint32Array(this.length * 2);
      tokens.set(this.tokens);
      this.tokens = tokens;
    }
    this.tokens[this.length++] = token;
  }
}
