const MINUTE = 60;
const HOUR = 3600;
const DAY = 86_400;
const TICKS = [15, 30, MINUTE, 120, 300, 600, 900, 1800, HOUR, 2 * HOUR, 3 * HOUR, 6 * HOUR, 12 * HOUR];
const MOST_TICKS = 5;

export const LATEST_STEP = 7 * DAY;

const split = (seconds: number) =>
  [Math.floor(seconds / HOUR), Math.floor(seconds / MINUTE) % 60, seconds % MINUTE] as const;
const padded = (amount: number) => String(amount).padStart(2, "0");

/** "0:30", "1:05:00" */
export function clock(seconds: number): string {
  const [h, m, s] = split(seconds);
  return h > 0 ? `${h}:${padded(m)}:${padded(s)}` : `${m}:${padded(s)}`;
}

const UNITS: [RegExp, number][] = [
  [/^d(ays?)?$/, DAY],
  [/^(h|hrs?|hours?)$/, HOUR],
  [/^(m|mins?|minutes?)$/, MINUTE],
  [/^(s|secs?|seconds?)$/, 1],
];

/** NaN unless each amount has a unit, and they fall in size. Only seconds, alone or after minutes, need none. */
function sumOf(text: string): number {
  const parts = [...text.matchAll(/\s*(\d+(?:\.\d+)?)\s*([a-z]*)/gy)];
  let [sum, last] = [
    parts.map(([part]) => part).join("") === text && text !== "" ? 0 : Number.NaN,
    Number.POSITIVE_INFINITY,
  ];
  for (const [, amount, word = ""] of parts) {
    const isImplied = word === "" && (last === MINUTE || parts.length === 1);
    const unit = isImplied ? 1 : (UNITS.find(([pattern]) => pattern.test(word))?.[1] ?? Number.NaN);
    [sum, last] = [unit < last ? sum + Number(amount) * unit : Number.NaN, unit];
  }
  return sum;
}

/** Reads a time such as `1:30`, `90`, `5 min` or `1d 2h`. If it cannot, it gives a sentence that says why. */
export function readTime(written: string): number | string {
  const text = written.trim().toLowerCase();
  const [, hours = 0, minutes, rest] = /^(?:(\d+):)?(\d+):([0-5]\d)$/.exec(text) ?? [];
  const seconds = Math.round(minutes ? Number(hours) * HOUR + Number(minutes) * MINUTE + Number(rest) : sumOf(text));
  if (seconds <= LATEST_STEP) return seconds;
  if (seconds > LATEST_STEP) return `“${written}” is past the timeline's 7 days.`;
  const fault = /^\d+ *([dh] *| )\d+$/.test(text) ? "could mean several times" : "is not a time";
  return `“${written}” ${fault}. Write it like 1:30, 90, 5 min or 1h 30m.`;
}

/** The round interval between the marks of an axis of that length. */
export function tickFor(length: number): number {
  return TICKS.find((tick) => length <= tick * MOST_TICKS) ?? Math.ceil(length / MOST_TICKS / DAY) * DAY;
}

/** A round length for an axis, with room after its last event. */
export function axisFor(last: number): number {
  const length = Math.max(MINUTE, last * 1.1);
  const unit = TICKS.findLast((tick) => tick <= length / 6) ?? 15;
  return Math.ceil(length / unit) * unit;
}
