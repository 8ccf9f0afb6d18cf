// The text editor.

import { defaultKeymap, history, historyKeymap, isolateHistory, redo, undo } from "@codemirror/commands";
import { bracketMatching } from "@codemirror/language";
import { lintGutter, lintKeymap, setDiagnostics } from "@codemirror/lint";
import { searchKeymap } from "@codemirror/search";
import { EditorState, type Extension, Transaction } from "@codemirror/state";
import { EditorView, highlightSpecialChars, keymap, lineNumbers } from "@codemirror/view";

import type { Diagnostic, Goal, Location } from "../protocol";
import { type CommandReader, commandButtons } from "./commands";
import { inlineGoals, setGoals } from "./goals";
import { highlighting } from "./language";
import { symbolInput } from "./symbols";

export function isIn(file: string, diagnostic: Diagnostic): diagnostic is Diagnostic & Location {
  return diagnostic.file === file && diagnostic.line !== undefined;
}

/** Where a change to the text came from. */
export type Origin = "typed" | "pasted whole" | "another tab";

function originOf(transaction: Transaction): Origin {
  if (transaction.annotation(Transaction.remote)) return "another tab";
  const { doc, selection } = transaction.startState;
  const kept = doc.sliceString(0, selection.main.from) + doc.sliceString(selection.main.to);
  return transaction.isUserEvent("input.paste") && kept.trim() === "" ? "pasted whole" : "typed";
}

export class Editor {
  /** Says what the page does for a command that a comment names. */
  readCommand: CommandReader = () => undefined;
  private readonly view: EditorView;
  private readonly extensions: Extension;

  constructor(parent: HTMLElement, onEdit: (origin: Origin) => void, onCursor: (line: number) => void) {
    this.view = new EditorView({ parent });
    this.extensions = [
      [lineNumbers(), lintGutter(), history(), bracketMatching(), highlightSpecialChars(), EditorView.lineWrapping],
      [highlighting, symbolInput, inlineGoals, commandButtons((command) => this.readCommand(command))],
      keymap.of([...defaultKeymap, ...historyKeymap, ...searchKeymap, ...lintKeymap]),
      EditorView.contentAttributes.of({ "aria-label": "Proofs" }),
      EditorView.updateListener.of(({ transactions, selectionSet, view }) => {
        const change = transactions.findLast(({ docChanged }) => docChanged);
        if (change) onEdit(originOf(change));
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

  /** Takes another tab's text by the least change, so that the cursor and the history stay. */
  follow(text: string): void {
    const old = this.text;
    const most = Math.min(old.length, text.length);
    let [from, kept] = [0, 0];
    while (from < most && old[from] === text[from]) from++;
    while (from + kept < most && old.at(-kept - 1) === text.at(-kept - 1)) kept++;
    this.view.dispatch({
      changes: { from, to: old.length - kept, insert: text.slice(from, text.length - kept) },
      annotations: [Transaction.remote.of(true), Transaction.addToHistory.of(false)],
    });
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

  annotate(file: string, diagnostics: Diagnostic[], goals: Goal[]): void {
    const marks = diagnostics
      .filter((diagnostic) => isIn(file, diagnostic))
      .map((diagnostic) => ({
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
