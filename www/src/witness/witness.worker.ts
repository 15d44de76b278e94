import { stringify } from "yaml";

/** As kubectl reads it, which is YAML 1.1. */
export const toYaml = (object: object): string => stringify(object, { version: "1.1" });
