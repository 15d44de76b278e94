/** As a scenario writes it: "30s", "1h5m". */
export function formatDuration(seconds: number): string {
  const parts = { h: Math.floor(seconds / 3600), m: Math.floor(seconds / 60) % 60, s: seconds % 60 };
  const written = Object.entries(parts).map(([unit, count]) => (count > 0 ? `${count}${unit}` : ""));
  return written.join("") || "0s";
}
