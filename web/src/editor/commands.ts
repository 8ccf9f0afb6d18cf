// A command in a comment, such as `cgtproof play FILE p`, is shown as a button that does the same in the page.
// The text stays as it is, so a lesson is one file for the page and for the command line.

import type { Range } from "@codemirror/state";
import { Decoration, type EditorView, ViewPlugin, type ViewUpdate, WidgetType } from "@codemirror/view";

import { button } from "../dom";

export interface Action {
  label: string;
  run: () => void;
}

/** It is given what follows the word `cgtproof`. */
export type CommandReader = (command: string) => Action | undefined;

/** In backquotes, or on a line of its own. */
const COMMAND = /`cgtproof ([^`]+)`|(?<=^\s*(?:#|\/\/)\s{2,})cgtproof (.+)/g;

class CommandWidget extends WidgetType {
  constructor(
    readonly command: string,
    readonly action: Action,
  ) {
    super();
  }

  override eq(other: CommandWidget) {
    return other.command === this.command;
  }

  toDOM() {
    return button(`▸ ${this.action.label}`, this.action.run, { class: "command", "aria-label": this.action.label });
  }
}

function buttons(view: EditorView, read: CommandReader) {
  const { doc, selection } = view.state;
  const found: Range<Decoration>[] = [];
  for (let number = doc.lineAt(view.viewport.from).number; number <= doc.lineAt(view.viewport.to).number; number++) {
    const line = doc.line(number);
    const isEdited = view.hasFocus && line.from <= selection.main.head && selection.main.head <= line.to;
    if (isEdited || !/^\s*(#|\/\/)/.test(line.text)) continue;
    for (const { 0: whole, 1: quoted, 2: displayed, index } of line.text.matchAll(COMMAND)) {
      const action = read(quoted ?? displayed ?? "");
      if (!action) continue;
      const widget = new CommandWidget(whole, action);
      found.push(Decoration.replace({ widget }).range(line.from + index, line.from + index + whole.length));
    }
  }
  return Decoration.set(found);
}

export function commandButtons(read: CommandReader) {
  return ViewPlugin.define(
    (view) => ({
      decorations: buttons(view, read),
      update({ docChanged, viewportChanged, selectionSet, focusChanged }: ViewUpdate) {
        if (docChanged || viewportChanged || selectionSet || focusChanged) this.decorations = buttons(view, read);
      },
    }),
    { decorations: (plugin) => plugin.decorations },
  );
}
