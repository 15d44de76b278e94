import { evaluate, explain, explainPlacement, type Input, place, type Ref } from "kubetaint";
import { type Reasons, type Results, toReasons, toResults } from "../view/rows.js";
import { type Pair, type PlacementReasons, toPlacementReasons } from "../view/workload-rows.js";

/** What the page can ask of the worker. A new view adds its operation here. */
export const operations = {
  evaluate: ({ input }: { input: Input }): Results => toResults(evaluate(input), place(input)),
  explain: ({ input, target }: { input: Input; target: Ref }): Reasons => toReasons(explain(input, target)),
  explainPair: ({ input, pair }: { input: Input; pair: Pair }): PlacementReasons =>
    toPlacementReasons(explainPlacement(input, pair.workload, pair.target)),
};

export type Operation = keyof typeof operations;
export type Argument<Name extends Operation> = Parameters<(typeof operations)[Name]>[0];
export type Answer<Name extends Operation> = ReturnType<(typeof operations)[Name]>;

export interface Request {
  operation: Operation;
  argument: unknown;
}

export type Reply = { type: "answer"; answer: unknown } | { type: "failure"; message: string };
