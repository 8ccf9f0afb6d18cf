// The sheets and the lessons, marked as `cgtproof grade` marks them.

import { openDialog } from "../dialog";
import { type Child, button, classes, counted, h, prose } from "../dom";
import { Superseded } from "../engine/client";
import { type Exercise, allCount, exercisesOf, hasPoints, score } from "../marks";
import type { Marks } from "../protocol";
import { type Entry, stemOf } from "../shelf";
import { type Workspace, wholeName } from "../workspace";
import { View, errors, note } from "./view";

/** Null for a file without exercises. */
type Marking = Marks | null | "not marked";

const LOOKS: Record<string, [string, string]> = { ok: ["valid", "✓ solved"], open: ["incomplete", "○ open"] };

export class CourseView extends View {
  override readonly showsProof = false;
  /** By a file's path and an exercise's name. */
  private readonly hintsShown = new Map<string, number>();
  /** Progress is the saved text and nothing else, so it is marked again when that changes. */
  private readonly marked = new Map<string, { key: string; marks: Marks | null }>();

  constructor(
    workspace: Workspace,
    private readonly showProof: () => void,
  ) {
    super("Course", workspace);
  }

  /** Opens the first lesson, or else the teacher's first sheet. */
  begin(): void {
    const set = this.workspace.shelf.entries().filter(({ isSet }) => isSet);
    const first = set.find(({ lesson }) => lesson) ?? set[0];
    if (first) this.workspace.open(first);
    this.showProof();
  }

  /** Shows one more hint for an exercise of the open file. */
  hint(name: string): void {
    const key = `${this.workspace.entry.path} ${name}`;
    this.hintsShown.set(key, (this.hintsShown.get(key) ?? 0) + 1);
  }

  protected async render(): Promise<Child> {
    const { shelf, entry: open } = this.workspace;
    const groups = new Map<string, Child[]>();
    let isStopped = false;
    for (const entry of shelf.entries()) {
      const isOpen = entry.path === open.path;
      if (!isOpen && shelf.original(entry) === undefined) continue;
      const marking = await this.marking(entry, isOpen, isStopped).catch((error: unknown): Marking => {
        if (error instanceof Superseded) throw error;
        isStopped = true;
        return "not marked";
      });
      // A file of the user's that was never marked is not known to be a sheet.
      const isSheet = marking === "not marked" ? entry.isSet || this.marked.get(entry.path)?.marks : marking;
      if (isSheet || entry.lesson)
        groups.set(entry.group, [...(groups.get(entry.group) ?? []), this.item(entry, marking, isOpen)]);
    }
    return [
      note(
        "Read a lesson in the editor, and fill its holes by typing or by clicking. Any file with exercises that you open is marked here too.",
      ),
      await this.orFailure(this.refusal()),
      [...groups].map(([group, items]) => [
        groups.size > 1 && h("h2", {}, group),
        h("ol", { class: "lessons" }, items),
      ]),
    ];
  }

  /** Why the open file, which came with exercises, is not marked against that text. */
  private async refusal(): Promise<Child> {
    const { analysis, engine } = this.workspace;
    const original = analysis?.source.original;
    if (!analysis || !original || analysis.marks?.is_handed_out || !(analysis.marks || /\?|grade/i.test(original)))
      return;
    const handout = await engine.call("handout", { source: { ...analysis.source, text: original } });
    if (!("error" in handout)) return;
    const fallback = analysis.marks ? "Its own comments decide the marks below." : "It is not marked.";
    const words = `As it was opened, this file is no sheet (${handout.error}). ${fallback}`;
    return [h("p", { class: "card open" }, prose(words)), errors(handout.diagnostics.slice(0, 1))];
  }

  private async marking(entry: Entry, isOpen: boolean, isStopped: boolean): Promise<Marking> {
    const { shelf, engine, analysis } = this.workspace;
    if (entry.lesson && !isOpen && !shelf.isSaved(entry)) return null;
    const source = shelf.source(entry);
    const key = JSON.stringify(
      `${source.text}${source.original}`.includes("import") ? source : [source.text, source.original],
    );
    if (isOpen && analysis) this.marked.set(entry.path, { key, marks: analysis.marks });
    const known = this.marked.get(entry.path);
    if (known?.key === key) return known.marks;
    // Marking checks each answer by itself, so it need not meet the search that was stopped.
    if (isStopped) return "not marked";
    const marks = await engine.call("mark", { source });
    this.marked.set(entry.path, { key, marks });
    return marks;
  }

  private item(entry: Entry, marking: Marking, isOpen: boolean): Child {
    const marks = marking === "not marked" ? undefined : marking;
    const untouched = `0 of ${entry.lesson?.hints.length}`;
    const words = marks ? `${allCount(marks) ? "✓ " : ""}${score(marks)}` : (marking ?? untouched);
    return h(
      "li",
      { class: classes({ open: isOpen }), "data-file": entry.file },
      h(
        "button",
        {
          type: "button",
          class: "lesson",
          "data-key": entry.path,
          "aria-expanded": isOpen,
          onclick: () => isOpen || this.workspace.open(entry),
        },
        h("span", {}, entry.title),
        h("progress", {
          value: marks?.book.submissions[0].score ?? 0,
          max: marks?.book.out_of || 1,
          "aria-hidden": true,
        }),
        h("span", { class: "score" }, words as string),
      ),
      isOpen &&
        marks &&
        h(
          "ul",
          { class: "exercises" },
          exercisesOf(marks).map((exercise) => this.exercise(exercise, hasPoints(marks))),
        ),
      isOpen && this.footer(entry, marks),
    );
  }

  private footer({ lesson, builtIn }: Entry, marks: Marks | null | undefined): Child {
    const { workspace } = this;
    const link = (label: string, run: () => void) => button(label, run, { class: "link" });
    if (lesson) {
      const solutions = () => workspace.open(workspace.shelf.add(`solutions-${stemOf(lesson.file)}`, lesson.solution));
      return h("p", { class: "sheet-footer" }, link("Open the solutions", solutions));
    }
    if (builtIn !== undefined || !marks) return undefined;
    return h(
      "p",
      { class: "sheet-footer toolbar" },
      h(
        "span",
        { class: "note" },
        `Marked against ${marks.is_handed_out ? "the file as it was opened" : "its own comments"}.`,
      ),
      link("Take the present text as the sheet", () => workspace.setSheet(true)),
      marks.is_handed_out && link("It is my own draft", () => workspace.setSheet(false)),
    );
  }

  private exercise({ name, grade, reason, points, hints: own }: Exercise, showsPoints: boolean): Child {
    const { workspace } = this;
    const shown = this.hintsShown.get(`${workspace.entry.path} ${name}`) ?? 0;
    const hints = own.length > 0 ? own : this.lessonHints(name);
    const [look, sign] = LOOKS[grade] ?? ["rejected", `✗ ${grade}`];
    const hint = {
      class: "push",
      "data-key": `hint ${name}`,
      "aria-label": `Hint for ${name}`,
      disabled: shown >= hints.length,
    };
    return h(
      "li",
      { "data-exercise": name, "data-grade": grade },
      h(
        "div",
        { class: "toolbar" },
        h("span", { class: `sign ${look}` }, sign),
        button(name, () => this.workOn(name), { class: "link name" }),
        showsPoints && h("span", { class: "note" }, counted(points, "point")),
        grade === "missing" && button("See the sheet", () => this.showSheet(), { class: "link push" }),
        grade !== "ok" &&
          hints.length > 0 &&
          button(
            "Hint",
            this.action(() => this.hint(name)),
            hint,
          ),
      ),
      reason && h("p", { class: "detail reason", title: reason }, prose(reason)),
      grade !== "ok" &&
        shown > 0 &&
        h(
          "ol",
          { class: "hints" },
          hints.slice(0, shown).map((words) => h("li", {}, prose(words))),
        ),
    );
  }

  /** An exercise that the teacher has added, or that the student has deleted, is only in the sheet. */
  private showSheet(): void {
    const { shelf, entry } = this.workspace;
    openDialog(
      `${entry.file}, as it is set`,
      note("Your text is kept when a sheet changes. Copy what it lacks from here."),
      h("pre", { class: "card" }, shelf.original(entry)),
    );
  }

  /** A lesson's hints are not in its text. They serve its copies too. */
  private lessonHints(name: string): string[] {
    const { shelf, entry } = this.workspace;
    const heading = (text: string | undefined) => text?.split("\n", 1)[0];
    const lesson = shelf.lessons.find(({ text }) => heading(text) === heading(shelf.original(entry)));
    return lesson?.hints.find(({ exercise }) => exercise === name)?.hints ?? [];
  }

  /** A reduction is no proof, so it is shown in the text. */
  private workOn(name: string): void {
    const { workspace } = this;
    if (workspace.proofs.some((proof) => wholeName(proof.name ?? "") === name)) {
      workspace.choose(name);
      return this.showProof();
    }
    const lines = workspace.editor.text.split("\n");
    const line = 1 + lines.findIndex((text) => /reduction\s*:\s*(\S+)/i.exec(text)?.[1] === name);
    if (line > 0) workspace.editor.select({ line, column: 1, end_line: line, end_column: Infinity });
  }
}
