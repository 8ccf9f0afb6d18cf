import { runScenarios } from "./browser.js";

await runScenarios("chromium");
