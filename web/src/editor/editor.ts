// The text editor.

import { defaultKeymap, history, historyKeymap, isolateHistory, redo, undo } from "@codemirror/commands";
import { bracketMatching } from "@codemirror/language";
import { lintGutter, lintKeymap, setDiagnostics } from "@codemirror/lint";
import { searchKeymap } from "@codemirror/search";
import { EditorState, type Extension } from "@codemirror/state";
import { EditorView, highlightSpecialChars, keymap, lineNumbers } from "@codemirror/view";

import type { Diagnostic, Goal, Location } from "../protocol";
import { inlineGoals, setGoals } from "./goals";
import { highlighting } from "./language";
import { symbolInput } from "./symbols";

/** The name that engine/src/lib.rs gives to the text. */
const FILE = "playground.cgp";

export function isInText(diagnostic: Diagnostic): diagnostic is Diagnostic & Location {
  return diagnostic.file === FILE && diagnostic.line !== undefined;
}

export class Editor {
  private readonly view: EditorView;
  private readonly extensions: Extension;

  constructor(parent: HTMLElement, onEdit: () => void, onCursor: (line: number) => void) {
    this.view = new EditorView({ parent });
    this.extensions = [
      [lineNumbers(), lintGutter(), history(), bracketMatching(), highlightSpecialChars(), EditorView.lineWrapping],
      [highlighting, symbolInput, inlineGoals],
      keymap.of([...defaultKeymap, ...historyKeymap, ...searchKeymap, ...lintKeymap]),
      EditorView.contentAttributes.of({ "aria-label": "Proofs" }),
      EditorView.updateListener.of(({ docChanged, selectionSet, view }) => {
        if (docChanged) onEdit();
        else if (selectionSet && view.hasFocus) onCursor(this.cursorLine);
      }),
    ];
  }

  get text(): string {
    return this.view.state.doc.toString();
  }

  get cursorLine(): number {
    return this.view.state.doc.lineAt(this.view.state.selection.main.head).number;
  }

  get hasFocus(): boolean {
    return this.view.hasFocus;
  }

  /** Shows another file, with a history of its own. */
  load(text: string): void {
    this.view.setState(EditorState.create({ doc: text, extensions: this.extensions }));
    this.view.scrollDOM.scrollTop = 0;
  }

  /** An edit that one undo takes back. Without a place, it replaces everything. */
  replace(insert: string, place?: Location): void {
    const range = place ? this.range(place) : { from: 0, to: this.view.state.doc.length };
    this.view.dispatch({ changes: { ...range, insert }, annotations: isolateHistory.of("full") });
  }

  type(symbol: string): void {
    this.view.dispatch(this.view.state.replaceSelection(symbol));
    this.view.focus();
  }

  undo(): void {
    undo(this.view);
  }

  redo(): void {
    redo(this.view);
  }

  /** Scrolls the text, and not the page, to a place. */
  reveal(place: Location): void {
    const { scrollDOM } = this.view;
    const { top } = this.view.lineBlockAt(this.range(place).from);
    if (top < scrollDOM.scrollTop || top > scrollDOM.scrollTop + scrollDOM.clientHeight - 60) {
      scrollDOM.scrollTop = top - scrollDOM.clientHeight / 2;
    }
  }

  select(place: Location): void {
    const { from, to } = this.range(place);
    this.view.focus();
    this.view.dispatch({ selection: { anchor: from, head: to }, scrollIntoView: true });
  }

  annotate(diagnostics: Diagnostic[], goals: Goal[]): void {
    const marks = diagnostics.filter(isInText).map((diagnostic) => ({
      ...this.range(diagnostic),
      severity: diagnostic.severity,
      message: [diagnostic.message, ...diagnostic.notes].join("\n"),
    }));
    const effects = setGoals.of(goals.map((goal) => ({ at: this.range(goal).to, sequent: goal.sequent })));
    this.view.dispatch(setDiagnostics(this.view.state, marks), { effects });
  }

  private range(place: Location) {
    return { from: this.offset(place.line, place.column), to: this.offset(place.end_line, place.end_column) };
  }

  /** The engine counts characters, and the editor UTF-16 units. */
  private offset(line: number, column: number): number {
    const { doc } = this.view.state;
    const { from, text } = doc.line(Math.min(line, doc.lines));
    let units = line === 1 && text.startsWith("\uFEFF") ? 1 : 0;
    for (let passed = 1; passed < column && units < text.length; passed++) {
      units += (text.codePointAt(units) ?? 0) > 0xffff ? 2 : 1;
    }
    return from + units;
  }
}
