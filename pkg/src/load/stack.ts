// A stack that overflows inside the engine stops it, so a call that has too little room must fail before it goes in.

/** As arguments they take 96 KiB. V8 wants 40 KiB just to compile a function that the engine calls back. */
const SLOTS = 12_288;

let filler: number[] | undefined;

function take(): void {}

/** Throws the runtime's own error for a full stack, unless the engine has room. It takes a few microseconds. */
export function demandStack(): void {
  filler ??= Array.from({ length: SLOTS }, () => 0);
  Reflect.apply(take, undefined, filler);
}
