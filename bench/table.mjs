// What a suite gives, and how its figures are written.

/** @typedef {(wanted: (row: string) => boolean) => AsyncIterable<string[]>} Suite Yields a heading, then each row. */

/** @param {number} value */
export const count = (value) => Math.round(value).toLocaleString("en");

/** @param {number} value */
const rounded = (value) => (value >= 99.5 ? count(value) : value.toPrecision(2));

/** @param {number} milliseconds */
export const duration = (milliseconds) => `${rounded(milliseconds)} ms`;

/** @param {number} bytes */
export const size = (bytes) => (bytes >= 1e6 ? `${(bytes / 1e6).toFixed(1)} MB` : `${rounded(bytes / 1e3)} KB`);

/** @param {number} value */
export const ratio = (value) => `${value.toFixed(value < 0.1 ? 3 : value < 2 ? 2 : 1)} ×`;

/** @param {string[]} cells */
export const line = (cells) => `| ${cells.join(" | ")} |`;
