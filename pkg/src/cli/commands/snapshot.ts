import { trim } from "kubetaint";
import type { CommandLine } from "../command-line.js";
import { gather, INPUT_FLAGS, withNotes } from "../gather.js";
import { isBlank } from "../input.js";
import { OPTION_FLAGS, readOptions } from "../options.js";
import { conclude, concludeEmpty, deliver } from "../report.js";
import { Status } from "../status.js";
import type { Subcommand } from "../subcommand.js";

const HEADER = "kubetaint snapshot, version 1. These objects are incomplete, so do not apply them.";

async function run(args: CommandLine): Promise<Status> {
  const options = readOptions(args);
  const input = await gather(args, {});
  const { sources, failures, gaps } = input;
  if (sources.every(isBlank)) return concludeEmpty(input);

  const { yaml, diagnostics } = withNotes(trim(sources, options), input);
  const comments = [HEADER, ...gaps.caveats()].map((line) => `# ${line.replace(/\s+/g, " ")}\n`);
  const status = await deliver(yaml && comments.join("") + yaml, diagnostics, sources);
  if (!yaml) failures.push("the input has no object that answers depend on");
  // Answers on the file could not tell that a kind is missing from it.
  return conclude(gaps.hidesAny() ? Status.found : status, failures);
}

export const snapshotCommand: Subcommand = {
  name: "snapshot",
  operands: "[PATH...]",
  summary: "Write a small copy of a cluster, with only what answers depend on",
  description: `Write the objects as YAML, with only the fields that answers depend on. Names, labels and
amounts stay. Variables, images, commands, addresses and the data of Secrets and ConfigMaps do not.`,
  flags: [...INPUT_FLAGS, ...OPTION_FLAGS],
  examples: [
    {
      purpose: "The cluster of the current context, to commit beside its manifests",
      line: "kubectl kubetaint snapshot > cluster.yaml",
    },
    {
      purpose: "Only the nodes",
      line: "kubectl get nodes -o yaml | kubetaint snapshot > nodes.yaml",
    },
  ],
  run,
};
