import { html } from "lit";
import { live } from "lit/directives/live.js";
import type { Page } from "../page.js";
import { DEFAULT_SWITCHES, type Switches } from "../store.js";
import { addMenu, item } from "../toolbar/menu.js";

const NAMES = Object.keys(DEFAULT_SWITCHES) as (keyof Switches)[];

export function mountSwitches({ store, toolbar }: Page): void {
  function toggle(name: keyof Switches, label: unknown, meaning: string): unknown {
    const flip = () => store.update({ switches: { ...store.state.switches, [name]: !store.state.switches[name] } });
    return html`<label>
      <input type="checkbox" .checked=${live(store.state.switches[name])} @change=${flip} />
      <span>${label}<small>${meaning}</small></span>
    </label>`;
  }

  function choice(name: keyof Switches, flag: string, meaning: string): unknown {
    const option = ([word, value]: [string, boolean | null]) =>
      html`<label><input type="radio" name=${name} .checked=${live(store.state.switches[name] === value)}
        @change=${() => store.update({ switches: { ...store.state.switches, [name]: value } })} />${word}</label>`;
    return html`<fieldset><legend><code>${flag}</code><small>${meaning}</small></legend>
      ${Object.entries({ on: true, off: false, unknown: null }).map(option)}</fieldset>`;
  }

  const button = addMenu(
    toolbar,
    "Switches",
    () => html`<p>Karmada. A stock install has all four off. Where one is unknown, each app gets the worse of on and off.</p>
      ${choice("failover", "--feature-gates=Failover=true", "Taint policies run")}
      ${choice("allowNoExecute", "--allow-no-execute-taint-policy", "The webhook admits NoExecute policies")}
      ${choice("evictOnNoExecute", "--enable-no-execute-taint-eviction", "NoExecute taints evict")}
      ${toggle("allowPreferNoSchedule", "Accept PreferNoSchedule", "As the API reference says. Karmada has no flag for it.")}
      <p>Kubernetes feature gate</p>
      ${toggle("comparisonOperators", html`<code>TaintTolerationComparisonOperators</code>`, "Tolerations may use Lt and Gt")}
      <hr />
      ${item("Reset to defaults", () => store.update({ switches: DEFAULT_SWITCHES }))}`,
  );

  function follow(): void {
    const changed = NAMES.filter((name) => store.state.switches[name] !== DEFAULT_SWITCHES[name]).length;
    button.textContent = changed ? `Switches (${changed})` : "Switches";
    button.title = changed ? `${changed} changed from the default` : "";
    button.classList.toggle("changed", changed > 0);
  }
  store.subscribe(({ switches }, previous) => switches !== previous.switches && follow());
  follow();
}
