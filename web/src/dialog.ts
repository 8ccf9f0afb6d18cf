// Messages over the page.

import { type Child, button, byId, h, show } from "./dom";
import { stopButton } from "./engine/engines";

export function openDialog(title: string, ...content: Child[]): void {
  const dialog = byId<HTMLDialogElement>("dialog");
  const heading = h(
    "div",
    { class: "toolbar" },
    h("h2", { id: "dialog-title" }, title),
    // The header's own cannot be reached from here.
    h("div", { class: "push" }, stopButton(), button("Close", closeDialog)),
  );
  show(dialog, heading, content);
  if (!dialog.open) dialog.showModal();
}

export function closeDialog(): void {
  byId<HTMLDialogElement>("dialog").close();
}

/** A line under the header, which stays until it is dismissed. */
export function notify(message: string, action?: Child): void {
  const notice = byId("notice");
  show(
    notice,
    h("span", {}, message),
    h(
      "div",
      { class: "push" },
      action,
      button("Dismiss", () => show(notice)),
    ),
  );
}
