// The objects with which Flux and Argo CD deploy a folder or a chart, and what can be made of one.

import { DECODED_BYTES } from "../bytes.js";
import { type Fields, fieldsOf, listAt, textAt } from "../repository/fields.js";
import { documentsOf } from "../repository/manifest.js";
import type { SourceFile } from "../repository/source.js";
import type { Release } from "./helm.js";

/** What a deployer can ask about the repository around it. */
export interface Surroundings {
  /** The absolute path of what is written from a repository's root, if this repository has it. */
  find(path: string): string | undefined;
  /** The objects of that kind and name: those of the deployer's own part, or else all. */
  objects(kind: string, name: string): Fields[];
}

export interface Plan {
  releases: Release[];
  /** Local folders that it applies. */
  folders: string[];
  /** Its spec, without what is applied here and what cannot change an app. */
  rest: unknown;
  /** Set if some of what it deploys is unknown. */
  gap?: {
    cause: string;
    /** Files and folders. */
    reads: string[];
    /** Only the files that hold this text matter. */
    holding?: string;
  };
}

export const omit = (value: unknown, ...keys: string[]): Fields =>
  Object.fromEntries(Object.entries(fieldsOf(value)).filter(([key]) => !keys.includes(key)));

/** The API group and the kind. */
export const typeOf = (object: Fields): string => `${textAt(object, "apiVersion")?.split("/")[0]}/${object.kind}`;

export const DEPLOYER_KIND =
  /\bkind["']?\s*:\s*["']?(HelmRelease|HelmChart|Kustomization|Application|ApplicationSet)\b/;

/** The objects of a source, if its text matches. It spares most files from being parsed again. */
export function objectsIn({ text }: SourceFile, pattern: RegExp | string): Fields[] {
  if (text.length > DECODED_BYTES) return [];
  const written = Buffer.from(text.buffer, text.byteOffset, text.length).toString().replaceAll("\0", "");
  if (!(typeof pattern === "string" ? written.includes(pattern) : pattern.test(written))) return [];
  return (documentsOf(text) ?? [])
    .flat()
    .flatMap((one) => [one, ...listAt(one, "items")])
    .map(fieldsOf);
}
