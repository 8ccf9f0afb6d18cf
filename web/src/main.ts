// Puts the page together.

// This comes first, as it copies the page before anything is drawn.
import { IS_SINGLE_FILE, bakedCourse } from "./baked";
import { commandReader } from "./commands";
import { notify } from "./dialog";
import { button, byId, show } from "./dom";
import { SYMBOLS } from "./editor/symbols";
import { startEngines, stopButton } from "./engine/engines";
import { setUpFiles } from "./files/controls";
import { offerDownloads } from "./files/downloads";
import { setUpKeeping } from "./files/keeping";
import { openShared } from "./files/opening";
import { showProblems } from "./problems";
import { setUpProjector } from "./projector";
import { setUpProofRow } from "./proof-row";
import { Shelf } from "./shelf";
import { Store, scopeOf } from "./storage";
import { Tabs } from "./tabs";
import { CalculatorView } from "./views/calculator";
import { CourseView } from "./views/course";
import { CutsView } from "./views/cuts";
import { PlayView } from "./views/play";
import { ProofView } from "./views/proof";
import { Workspace } from "./workspace";

const SYMBOL_KEYS = ["sigma", "pi", "1", "2", "3", "cdot", "to", "cross", "up", "down", "pm"];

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

/** After a click on a rule or a move, the next one is under the pointer before a double click has ended. */
function ignoreDoubleClicks(): void {
  let wasChoice = false;
  const onClick = (event: MouseEvent) => {
    if (event.detail > 1 && wasChoice) {
      event.preventDefault();
      event.stopPropagation();
    } else {
      wasChoice = event.target instanceof Element && event.target.closest("[data-next], .moves button") !== null;
    }
  };
  addEventListener("click", onClick, { capture: true });
}

function setUpSymbols(workspace: Workspace): void {
  const key = (name: string, symbol = SYMBOLS[name] ?? "") =>
    button(symbol, () => workspace.editor.type(symbol), { title: `\\${name}`, tabindex: -1 });
  show(
    byId("symbols"),
    SYMBOL_KEYS.map((name) => key(name)),
  );
}

/** Without a service worker, as on plain http, the page still needs no network until it is reloaded. */
async function keepOffline(): Promise<void> {
  const workers = navigator.serviceWorker;
  if (workers.controller) {
    const reload = button("Reload", () => location.reload());
    workers.oncontrollerchange = () => notify("A new version of this page is ready. Your work stays.", reload);
  }
  await workers.register("offline.js");
}

async function start(): Promise<void> {
  const baked = bakedCourse();
  if (baked) document.title = byId("subtitle").textContent = baked.title;
  const onRefusal = () => notify("This browser will not save your text. Download it before you leave.");
  const store = new Store(scopeOf(baked?.title), onRefusal);
  setUpTheme(store);
  ignoreDoubleClicks();
  byId("stop").replaceWith(stopButton());
  const engines = await startEngines();
  const shelf = new Shelf(store, await engines.checker.call("course", {}), baked);
  const workspace = new Workspace(byId("editor"), engines.checker, shelf, store);

  const tabs = new Tabs(workspace);
  const showProof = () => tabs.jumpTo(proof);
  const showPlay = () => tabs.jumpTo(play);
  const cuts = new CutsView(workspace, showPlay);
  const play: PlayView = new PlayView(workspace);
  const proof: ProofView = new ProofView(workspace, () => tabs.jumpTo(cuts), showPlay);
  const calculator = new CalculatorView(workspace, engines.calculator, showProof);
  const course = new CourseView(workspace, showProof);
  workspace.editor.readCommand = commandReader(workspace, engines.files, tabs, {
    proof,
    cuts,
    play,
    calculator,
    course,
  });
  workspace.onChange(() => showProblems(workspace, engines.files, () => tabs.jumpTo(course)));
  setUpProofRow(workspace);
  setUpFiles(workspace, engines.files);
  setUpKeeping(workspace);
  setUpSymbols(workspace);
  setUpProjector(() => tabs.current?.fit());
  byId("download").onclick = () =>
    offerDownloads(workspace, engines.files, (tabs.current === cuts ? cuts : proof).onScreen());

  const isFirstVisit = store.get("open") === undefined;
  const firstSheet = shelf.entries().find((entry) => entry.isSet && !entry.lesson);
  const isShared = await openShared(workspace);
  if (!isShared && isFirstVisit) workspace.open(firstSheet ?? workspace.entry, firstSheet ? undefined : "h");
  else if (!isShared) workspace.open(workspace.entry);
  tabs.add([proof, cuts, play, calculator, course], isShared ? proof : firstSheet ? course : play);
  if (!IS_SINGLE_FILE) await keepOffline().catch(() => undefined);
}

start().catch((error: Error) => notify(`The playground could not start: ${error.message}`));
