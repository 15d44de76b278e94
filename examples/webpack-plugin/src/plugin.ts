import { evaluate, init } from "kubetaint";
import { KubetaintView } from "kubetaint/element";

/** Shows the taints of `objects`, the clusters and policies that the dashboard has already fetched. */
export async function mount(container: HTMLElement, objects: object[]): Promise<void> {
  await init();
  const { targets } = evaluate(objects);
  const tainted = targets.filter((target) => target.taints.length > 0);

  const heading = document.createElement("h2");
  heading.textContent = `Tainted clusters: ${tainted.length} of ${targets.length}`;
  const view = new KubetaintView();
  view.input = objects;
  container.replaceChildren(heading, view);
}
