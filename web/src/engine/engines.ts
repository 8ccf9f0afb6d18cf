// The page's engines, under one Stop button. Each starts its thread when it is first asked.

import { button } from "../dom";
import { Engine } from "./client";

/** Shorter work would only make the Stop button flicker. */
const NOTICEABLE_MS = 300;

export interface Engines {
  /** For the open file. An edit ends its work. */
  checker: Engine;
  calculator: Engine;
  /** For opening, downloading and explaining, which must not wait for a search. */
  files: Engine;
}

const running: Engine[] = [];
let canStop = false;
let timer: number | undefined;

export function stopButton(): HTMLButtonElement {
  return button("Stop", () => running.forEach((engine) => engine.stop()), { class: "stop", disabled: !canStop });
}

function allowStop(isAllowed: boolean): void {
  canStop = isAllowed;
  document.querySelectorAll<HTMLButtonElement>("button.stop").forEach((stop) => (stop.disabled = !isAllowed));
}

function onActivity(): void {
  if (running.some(({ isBusy }) => isBusy)) {
    timer ??= setTimeout(() => allowStop(true), NOTICEABLE_MS);
  } else {
    clearTimeout(timer);
    timer = undefined;
    allowStop(false);
  }
}

/** The single file holds the engine compressed, in base64. The hosted page fetches it. */
async function engineBytes(): Promise<ArrayBuffer> {
  const packed = document.getElementById("engine")?.textContent;
  const response = await fetch(packed ? `data:application/gzip;base64,${packed}` : "engine.wasm");
  if (!response.ok || !response.body) throw new Error(`engine.wasm gave status ${response.status}`);
  return (packed ? new Response(response.body.pipeThrough(new DecompressionStream("gzip"))) : response).arrayBuffer();
}

export async function startEngines(): Promise<Engines> {
  // Compiling from the stream would need a media type that not every static host sends.
  const module = await WebAssembly.compile(await engineBytes());
  const engine = () => new Engine(module, onActivity);
  const engines = { checker: engine(), calculator: engine(), files: engine() };
  running.push(...Object.values(engines));
  return engines;
}
