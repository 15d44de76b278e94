export interface Resource {
  group: string;
  apiVersion: string;
  kind: string;
  plural: string;
  /**
   * Karmada defines it by a CRD and checks it in a webhook. Such a resource has no status here, takes no strategic
   * merge patch, and is never updated without a `resourceVersion`.
   */
  isCustom: boolean;
}

export const VERSION = "v1alpha1";

const resource = (group: string, kind: string, plural: string, isCustom: boolean): Resource => ({
  group,
  apiVersion: `${group}/${VERSION}`,
  kind,
  plural,
  isCustom,
});

export const RESOURCES = [
  resource("cluster.karmada.io", "Cluster", "clusters", false),
  resource("policy.karmada.io", "ClusterTaintPolicy", "clustertaintpolicies", true),
];
