import type { Diagnostic } from "kubetaint";
import { formatWitness, nounOf } from "../../wording/witness.js";

/** A diagnostic with its consequence and its witness, for a reader who shows the place itself. */
export function inOneLine({ message, consequence, witness }: Diagnostic): string {
  const example = witness ? ` For example, ${nounOf(witness)} with ${formatWitness(witness)}.` : "";
  return `${message}${consequence ? ` (${consequence})` : ""}.${example}`;
}
