import type { Page } from "../page.js";
import { addTab } from "../tabs.js";

export const mountCompare = (page: Page): void => addTab(page, "Compare", () => import("./panel.js"));
