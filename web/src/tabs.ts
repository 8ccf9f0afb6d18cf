// The tabs beside the editor.

import { byId, h, show } from "./dom";
import type { View } from "./views/view";
import type { Workspace } from "./workspace";

export class Tabs {
  private readonly tabs = new Map<View, HTMLElement>();
  current?: View;

  constructor(private readonly workspace: Workspace) {
    workspace.onChange(() => this.current?.follow());
  }

  /** `opening` is for a first visit. */
  add(views: View[], opening: View): void {
    views.forEach((view, place) => {
      const onkeydown = (event: Event) => {
        const next = { ArrowLeft: place - 1, ArrowRight: place + 1, Home: 0, End: -1 }[(event as KeyboardEvent).key];
        if (next === undefined) return;
        event.preventDefault();
        this.jumpTo(views.at(next % views.length) ?? view);
      };
      const tab = h(
        "button",
        { role: "tab", id: `tab-${view.title}`, onclick: () => this.select(view), onkeydown },
        view.title,
      );
      view.element.setAttribute("aria-labelledby", tab.id);
      this.tabs.set(view, tab);
    });
    show(byId("tabs"), [...this.tabs.values()]);
    const first = views.find(({ title }) => title === this.workspace.store.get("tab")) ?? opening;
    this.select(first);
  }

  /** Selects a view, and brings the focus along from the one that goes away. */
  jumpTo(view: View): void {
    this.select(view);
    this.tabs.get(view)?.focus();
  }

  private select(view: View): void {
    this.current = view;
    this.workspace.store.set("tab", view.title);
    this.tabs.forEach((tab, other) => {
      tab.ariaSelected = String(other === view);
      tab.tabIndex = other === view ? 0 : -1;
    });
    byId("proof-row").hidden = !view.showsProof;
    byId("views").replaceChildren(view.element);
    view.follow();
  }
}
