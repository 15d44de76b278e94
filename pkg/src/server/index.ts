// `kubetaint/server`: the Kubernetes protocol over a fleet. It imports nothing of Node's, and only the public API.

import type { Fleet } from "kubetaint";
import { History } from "./history.js";
import { RequestHandler } from "./request-handler.js";

/**
 * Serves a fleet's Clusters and ClusterTaintPolicies as Karmada's API server does. Every failure is a response with a
 * `Status`. The handler checks no credentials, and does not move the fleet's clock.
 */
export function createHandler(fleet: Fleet): (request: Request) => Promise<Response> {
  if (typeof fleet?.watch !== "function") throw new TypeError("fleet: expected a Fleet");
  const history = new History(fleet);
  return (request) => new RequestHandler(fleet, history, request).answer();
}
