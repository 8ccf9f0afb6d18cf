// Each hole's goal, shown after it.

import { StateEffect, StateField } from "@codemirror/state";
import { Decoration, EditorView, WidgetType } from "@codemirror/view";

import { h } from "../dom";

class GoalWidget extends WidgetType {
  constructor(readonly sequent: string) {
    super();
  }

  override eq(other: GoalWidget) {
    return other.sequent === this.sequent;
  }

  toDOM() {
    return h("span", { class: "inline-goal" }, this.sequent);
  }
}

export const setGoals = StateEffect.define<{ at: number; sequent: string }[]>();

export const inlineGoals = StateField.define({
  create: () => Decoration.none,
  update(decorations, transaction) {
    const goals = transaction.effects.find((effect) => effect.is(setGoals))?.value;
    const widgets = goals?.map(({ at, sequent }) =>
      Decoration.widget({ widget: new GoalWidget(sequent), side: 1 }).range(at),
    );
    return widgets ? Decoration.set(widgets, true) : decorations.map(transaction.changes);
  },
  provide: (field) => EditorView.decorations.from(field),
});
