// What kubectl reads before it asks for an object.

import { RESOURCES, type Resource, VERSION } from "./resources.js";
import { SCHEMALESS_PATCHES } from "./write.js";

const VERBS = ["create", "delete", "deletecollection", "get", "list", "patch", "update", "watch"];

function groupOf({ group, apiVersion }: Resource) {
  const version = { groupVersion: apiVersion, version: VERSION };
  return { name: group, versions: [version], preferredVersion: version };
}

function resourceList({ apiVersion, kind, plural }: Resource) {
  const resources = [
    { name: plural, singularName: kind.toLowerCase(), namespaced: false, kind, verbs: VERBS },
    { name: `${plural}/status`, singularName: "", namespaced: false, kind, verbs: ["get", "patch", "update"] },
  ];
  return { kind: "APIResourceList", apiVersion: "v1", groupVersion: apiVersion, resources };
}

/** From this kubectl learns which patches to send, and that it may leave validation to the server. */
function openApi({ group, apiVersion, kind, plural }: Resource) {
  const identity = { group, version: VERSION, kind };
  const parameter = (name: string, type = "string") => ({ name, in: "query", schema: { type } });
  const patch = {
    "x-kubernetes-action": "patch",
    "x-kubernetes-group-version-kind": identity,
    parameters: [
      parameter("dryRun"),
      parameter("fieldManager"),
      parameter("fieldValidation"),
      parameter("force", "boolean"),
    ],
    requestBody: { content: Object.fromEntries(SCHEMALESS_PATCHES.map((type) => [type, {}])) },
    responses: { 200: { description: "OK" } },
  };
  const schema = {
    type: "object",
    description: `Karmada's ${kind}. This sandbox publishes no schema for its fields.`,
    "x-kubernetes-group-version-kind": [identity],
    "x-kubernetes-preserve-unknown-fields": true,
  };
  const parameters = [{ ...parameter("name"), in: "path", required: true }];
  return {
    openapi: "3.0.0",
    info: { title: "kubetaint", version: VERSION },
    paths: { [`/apis/${apiVersion}/${plural}/{name}`]: { parameters, patch } },
    components: { schemas: { [kind]: schema } },
  };
}

const openApiPaths = RESOURCES.map(({ apiVersion }) => [
  `apis/${apiVersion}`,
  { serverRelativeURL: `/openapi/v3/apis/${apiVersion}` },
]);

export const DOCUMENTS = new Map<string, object>([
  ["/version", { major: "1", minor: "34", gitVersion: "v1.34.0+kubetaint" }],
  ["/api", { kind: "APIVersions", versions: ["v1"], serverAddressByClientCIDRs: [] }],
  // kubectl knows the kind `List` only if this version is served, and takes an empty version for a fault.
  ["/api/v1", { kind: "APIResourceList", groupVersion: "v1", resources: [{ name: "lists", kind: "List", verbs: [] }] }],
  ["/apis", { kind: "APIGroupList", apiVersion: "v1", groups: RESOURCES.map(groupOf) }],
  ["/openapi/v2", { swagger: "2.0", info: { title: "kubetaint", version: VERSION }, paths: {} }],
  ["/openapi/v3", { paths: Object.fromEntries(openApiPaths) }],
  ...RESOURCES.flatMap((resource): [string, object][] => [
    [`/apis/${resource.group}`, { kind: "APIGroup", apiVersion: "v1", ...groupOf(resource) }],
    [`/apis/${resource.apiVersion}`, resourceList(resource)],
    [`/openapi/v3/apis/${resource.apiVersion}`, openApi(resource)],
  ]),
]);
