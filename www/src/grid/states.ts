export const STATES = ["True", "False", "Unknown", "absent"] as const;
export type ConditionState = (typeof STATES)[number];

export type Outcome = "add" | "remove" | "both" | "keep" | "void";
