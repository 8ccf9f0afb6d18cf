// The tabs beside the editor, and the list of proofs above their views.

import { byId, h, show } from "./dom";
import type { View } from "./views/view";
import type { Workspace } from "./workspace";

const SIGNS = { valid: "✓", incomplete: "○", blocked: "✗", rejected: "✗" };

export class Tabs {
  private readonly tabs = new Map<View, HTMLElement>();
  private current?: View;

  constructor(private readonly workspace: Workspace) {
    const select = byId<HTMLSelectElement>("proof");
    select.onchange = () => workspace.choose(select.value);
    byId("widen").onclick = () => {
      byId("widen").textContent = byId("main").classList.toggle("wide") ? "Show text" : "Hide text";
      this.current?.follow();
    };
    workspace.onChange(() => {
      const chosen = workspace.proof;
      const options = workspace.proofs.map((proof) =>
        h(
          "option",
          { value: proof.name ?? "", selected: proof.name === chosen?.name },
          `${workspace.isCurrent ? SIGNS[proof.status] : "…"} ${proof.statement}`,
          proof.rests_on.length > 0 && ` (rests on ${proof.rests_on.join(", ")})`,
        ),
      );
      show(select, options);
      select.disabled = options.length === 0;
      this.current?.follow();
    });
  }

  add(views: View[]): void {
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
    const first = views.find(({ title }) => title === this.workspace.store.get("tab")) ?? views[0];
    if (first) this.select(first);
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
