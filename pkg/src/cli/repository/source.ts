import { statSync } from "node:fs";
import { isAbsolute, relative, sep } from "node:path";
import { getSystemErrorMap } from "node:util";

/** Bytes, because the library works out the encoding. */
export interface SourceFile {
  file: string;
  text: Uint8Array;
  /** Met in a folder, included from outside it by a kustomization, or given by kubectl. Absent for what was named. */
  origin?: "folder" | "base" | "live";
  /** Of the objects in a list that kubectl gave. */
  itemKind?: string;
}

const BYTE_ORDER_MARK = new Set([0xef, 0xbb, 0xbf, 0xfe, 0xff]);

/** A program that fails earlier in a pipe leaves no text, and that must not pass. */
export const isBlank = ({ text }: SourceFile): boolean =>
  text.length < 1 << 20 && text.every((byte, index) => byte <= 0x20 || (index < 3 && BYTE_ORDER_MARK.has(byte)));

export function reason(error: unknown): string {
  const { errno, message } = error as NodeJS.ErrnoException;
  return getSystemErrorMap().get(errno ?? 0)?.[1] ?? message;
}

export function isFolder(path: string): boolean {
  try {
    return statSync(path).isDirectory();
  } catch {
    return false;
  }
}

export const isInside = (folder: string, path: string): boolean => {
  const steps = relative(folder, path);
  return steps.split(sep)[0] !== ".." && !isAbsolute(steps);
};
