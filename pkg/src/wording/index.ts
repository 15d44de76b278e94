// `kubetaint/wording`: results in the command's words, for a page that shows them. It needs no DOM and nothing of Node's.

export { counted, formatCount } from "./counts.js";
export { distinctDiagnostics } from "./diagnostics.js";
export { diffSections } from "./diff-sections.js";
export { drainVerdict } from "./drain-report.js";
export { formatDuration } from "./durations.js";
export { formatDarkTime, formatServing, isIdle, isInexact, labelOf, rankOf, toneOf } from "./outcomes.js";
export type { Cell, Row, Section, Tone } from "./sections.js";
export { diffVerdict } from "./verdict.js";
export { appVerdict, outageVerdict } from "./what-if-report.js";
export { WITNESS_NAME } from "./witness.js";
export { formatDelay, formatWorkload } from "./workloads.js";
