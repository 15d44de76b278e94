import { Fleet, init } from "kubetaint";
import { StrictMode } from "react";
import { createRoot } from "react-dom/client";
import { Dashboard } from "./dashboard.js";

await init();

createRoot(document.getElementById("root") as HTMLElement).render(
  <StrictMode>
    <Dashboard fleet={new Fleet()} />
  </StrictMode>,
);
