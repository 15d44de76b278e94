// The caller's own code overflows the stack, and a Fleet that is alive meanwhile stays whole.

import assert from "node:assert/strict";
import { test } from "node:test";
import { evaluate, Fleet, whatIfEach } from "kubetaint";

const NODE = { apiVersion: "v1", kind: "Node", metadata: { name: "a" } };
const POD = { apiVersion: "v1", kind: "Pod", metadata: { name: "p" }, spec: { nodeName: "a" } };

const descend = () => descend() + 1;

/** Calls `step` at every depth, until the stack is full. */
const deeper = (step) => step() + deeper(step);

/** Calls `step` with the stack full, and again with a little more room each time that it throws. */
function fromTheBrink(step) {
  try {
    fromTheBrink(step);
  } catch (error) {
    if (!(error instanceof RangeError)) throw error;
    step();
  }
}

const reentering = () => whatIfEach([NODE, POD], "target", { onProgress: reentering });
const selfReading = { ...NODE, toJSON: () => evaluate(selfReading) && NODE };

const THROWING = {
  "a progress callback": () => whatIfEach([NODE, POD], "target", { onProgress: descend }),
  "a progress callback that calls the library": reentering,
  "a watcher": (fleet) => fleet.watch(descend) && fleet.apply(POD),
  "a recursion that evaluates": () => deeper(() => evaluate(NODE)),
  "a recursion that asks the fleet": (fleet) => deeper(() => fleet.get({ kind: "Node", name: "a" })),
};

const RETURNING = {
  "a toJSON": () => evaluate({ ...NODE, toJSON: descend }),
  "a toJSON that calls the library": () => evaluate(selfReading),
  "a call on a full stack": (fleet) => fromTheBrink(() => fleet.apply([JSON.stringify(POD), POD]) && fleet.place()),
  "disposing of another fleet on a full stack": () => {
    const other = new Fleet();
    fromTheBrink(() => other.dispose());
  },
};

for (const [name, overflow] of Object.entries({ ...THROWING, ...RETURNING })) {
  test(`a fleet outlives an overflow in ${name}`, () => {
    const fleet = new Fleet();
    fleet.apply(NODE);
    if (name in THROWING) assert.throws(() => overflow(fleet), RangeError);
    else overflow(fleet);
    assert.equal(fleet.list("Node")[0].metadata.name, "a");
  });
}
