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

/** Reads what `clock` and `formatDuration` write, and whole seconds. */
export function readTime(written: string): number | undefined {
  const text = written.replaceAll(" ", "");
  const parts = /^(?:(\d+):)?(\d+):([0-5]\d)$/.exec(text) ?? /^(?=.)(?:(\d+)h)?(?:(\d+)m)?(?:(\d+)s?)?$/.exec(text);
  if (!parts) return undefined;
  const seconds = Number(parts[1] ?? 0) * HOUR + Number(parts[2] ?? 0) * MINUTE + Number(parts[3] ?? 0);
  return seconds <= LATEST_STEP ? seconds : undefined;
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
