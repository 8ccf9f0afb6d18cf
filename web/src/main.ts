// Puts the page together.

import { notify } from "./dialog";
import { button, byId, show } from "./dom";
import { offerDownloads } from "./downloads";
import { SYMBOLS } from "./editor/symbols";
import { Engine } from "./engine/client";
import { openShared, setUpFiles } from "./files";
import { showProblems } from "./problems";
import { Shelf } from "./shelf";
import { Store } from "./storage";
import { Tabs } from "./tabs";
import { CalculatorView } from "./views/calculator";
import { CourseView } from "./views/course";
import { CutsView } from "./views/cuts";
import { PlayView } from "./views/play";
import { ProofView } from "./views/proof";
import { Workspace } from "./workspace";

const SYMBOL_KEYS = ["sigma", "pi", "1", "2", "3", "cdot", "to", "cross", "up", "down", "pm"];
/** Shorter work would only make the Stop button flicker. */
const NOTICEABLE_MS = 300;

function setUpTheme(store: Store): void {
  const apply = (theme: string) => {
    document.documentElement.dataset.theme = theme;
    byId("theme").textContent = theme === "dark" ? "Light" : "Dark";
  };
  const system = matchMedia("(prefers-color-scheme: dark)");
  system.onchange = () => apply(store.get("theme") ?? (system.matches ? "dark" : "light"));
  system.dispatchEvent(new Event("change"));
  byId("theme").onclick = () => {
    const theme = document.documentElement.dataset.theme === "dark" ? "light" : "dark";
    store.set("theme", theme);
    apply(theme);
  };
}

/** Two engines, under one Stop button. */
async function startEngines(): Promise<[Engine, Engine]> {
  const response = await fetch("engine.wasm");
  if (!response.ok) throw new Error(`engine.wasm gave status ${response.status}`);
  // Compiling from the stream would need a media type that not every static host sends.
  const module = await WebAssembly.compile(await response.arrayBuffer());
  const stop = byId<HTMLButtonElement>("stop");
  let timer: number | undefined;
  const onActivity = () => {
    if (engines.some(({ isBusy }) => isBusy)) {
      timer ??= setTimeout(() => (stop.disabled = false), NOTICEABLE_MS);
    } else {
      clearTimeout(timer);
      [timer, stop.disabled] = [undefined, true];
    }
  };
  const engines: [Engine, Engine] = [new Engine(module, onActivity), new Engine(module, onActivity)];
  return engines;
}

async function start(): Promise<void> {
  const store = new Store(() => notify("This browser will not save your text. Download it before you leave."));
  setUpTheme(store);
  const [checker, calculator] = await startEngines();
  const workspace = new Workspace(byId("editor"), checker, new Shelf(store, await checker.call("course", {})), store);
  byId("stop").onclick = () => [checker, calculator].forEach((engine) => engine.stop());
  workspace.onChange(() => showProblems(workspace, (code) => checker.call("explain", { code })));
  setUpFiles(workspace);

  const tabs = new Tabs(workspace);
  const cuts = new CutsView(workspace);
  const proof = new ProofView(workspace, () => tabs.jumpTo(cuts));
  const showProof = () => tabs.jumpTo(proof);
  tabs.add([
    proof,
    cuts,
    new PlayView(workspace),
    new CalculatorView(workspace, calculator, showProof),
    new CourseView(workspace, showProof),
  ]);
  byId("download").onclick = () => offerDownloads(workspace, proof.pictureView);

  const key = (name: string, symbol = SYMBOLS[name] ?? "") =>
    button(symbol, () => workspace.editor.type(symbol), { title: `\\${name}`, tabindex: -1 });
  show(
    byId("symbols"),
    SYMBOL_KEYS.map((name) => key(name)),
  );

  if (!(await openShared(workspace))) workspace.open(workspace.entry);
  // Without one, as on plain http, the page still needs no network until it is reloaded.
  if ("serviceWorker" in navigator) await navigator.serviceWorker.register("offline.js").catch(() => undefined);
}

start().catch((error: Error) => notify(`The playground could not start: ${error.message}`));
