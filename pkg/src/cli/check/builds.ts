import { check, type Diagnostic } from "kubetaint";
import { distinctDiagnostics } from "../../wording/diagnostics.js";
import type { SourceFile } from "../input.js";
import type { Build } from "../repository/part.js";

type Options = Parameters<typeof check>[1];

/** Checks each build alone. The faults of what several share are listed once. */
export function checkBuilds(builds: SourceFile[][], options: Options): Diagnostic[] {
  const found = builds.flatMap((sources) => check(sources, options).diagnostics);
  return builds.length > 1 ? distinctDiagnostics(found) : found;
}

/** The files of a build that a fix can edit, as they are written. A chart has none. */
export function editable({ sources, parts }: Build): SourceFile[] {
  const listed = new Map(parts.flatMap((part) => part.listed ?? []).map((source) => [source.file, source]));
  const written = sources.flatMap((source) =>
    source.rendered ? (listed.get(source.rendered.from.file) ?? []) : source,
  );
  return [...new Set(written)];
}
