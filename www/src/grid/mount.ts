import type { Page } from "../page.js";
import { addTab } from "../tabs.js";

export const mountGrid = (page: Page): void => addTab(page, "Policy grid", () => import("./panel.js"));
