import { statSync } from "node:fs";
import { isAbsolute, relative, sep } from "node:path";
import { getSystemErrorMap } from "node:util";
import type { Diagnostic } from "kubetaint";

/** Bytes, because the library works out the encoding. */
export interface SourceFile {
  file: string;
  text: Uint8Array;
  /** Met in a folder, included from outside it by a kustomization, or given by kubectl. Absent for what was named. */
  origin?: "folder" | "base" | "live";
  /** Of the objects in a list that kubectl gave. */
  itemKind?: string;
  /** Names the build or the folder that it belongs to. An object is a duplicate only within one. */
  part?: string;
  /** The file holds `text` compressed. */
  isCompressed?: boolean;
  /** Set where a tool made `text`: the file that it came from, and the way from a finding in `text` to that file. */
  rendered?: { from: SourceFile; locate(found: Diagnostic): Diagnostic };
}

/** The files on disk behind these sources, each once. */
export function writtenFiles(sources: SourceFile[]): SourceFile[] {
  const files = sources.map((source) => source.rendered?.from ?? source);
  return [...new Map(files.map((source) => [source.file, source])).values()];
}

/** Moves each finding in rendered text to the file that people edit. */
export function located(diagnostics: Diagnostic[], sources: SourceFile[]): Diagnostic[] {
  const byFile = new Map<string | undefined, SourceFile>(sources.map((source) => [source.file, source]));
  return diagnostics.map((found) => byFile.get(found.file)?.rendered?.locate(found) ?? found);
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
