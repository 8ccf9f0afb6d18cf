// "Hide text": one view fills the window, in type that grows with it.

import { byId } from "./dom";

/** A view is laid out for a window of this size, and then magnified. */
const ROOM = { width: 940, height: 560 };

export function isProjected(): boolean {
  return document.body.classList.contains("projector");
}

export function setUpProjector(refit: () => void): void {
  const magnify = () => {
    const scale = Math.max(1, Math.min(innerWidth / ROOM.width, innerHeight / ROOM.height));
    document.body.style.setProperty("--scale", isProjected() ? scale.toFixed(2) : "1");
    refit();
  };
  byId("widen").onclick = () => {
    byId("widen").textContent = document.body.classList.toggle("projector") ? "Show text" : "Hide text";
    magnify();
  };
  let width = innerWidth;
  addEventListener("resize", () => {
    // A phone's height changes as it scrolls, which should move nothing.
    if (innerWidth !== width || isProjected()) magnify();
    width = innerWidth;
  });
}
