// The lessons, marked as `cgtproof learn` marks them.

import { type Child, button, classes, h, prose } from "../dom";
import type { Lesson, Marked } from "../protocol";
import type { Entry } from "../shelf";
import type { Workspace } from "../workspace";
import { View, note } from "./view";

export class CourseView extends View {
  override readonly showsProof = false;
  private readonly hintsShown = new Map<string, number>();
  /** Progress is the saved text and nothing else, so it is marked again when that changes. */
  private readonly marked = new Map<string, { text: string; marks: Marked[] }>();

  constructor(
    workspace: Workspace,
    private readonly showProof: () => void,
  ) {
    super("Course", workspace);
  }

  protected async render(): Promise<Child> {
    const { shelf, entry: open } = this.workspace;
    const items: Child[] = [];
    for (const entry of shelf.entries()) {
      if (entry.lesson) items.push(await this.item(entry, entry.lesson, entry.path === open.path));
    }
    return [
      note(
        "Read a lesson in the editor, and fill its holes by typing or by clicking. Where it names a command, use the tab: Cuts for `steps`, Play for `play`, Proof for `tree` and `hint`.",
      ),
      h("ol", { class: "lessons" }, items),
    ];
  }

  private async marks(lesson: Lesson, text: string): Promise<Marked[]> {
    const known = this.marked.get(lesson.file);
    if (known?.text === text) return known.marks;
    const marks = await this.workspace.engine.call("mark", { lesson: lesson.file, text });
    this.marked.set(lesson.file, { text, marks });
    return marks;
  }

  private async item(entry: Entry, lesson: Lesson, isOpen: boolean): Promise<Child> {
    const { workspace } = this;
    const text = workspace.shelf.read(entry);
    const isSkipped = isOpen ? workspace.failure !== undefined : text === lesson.text;
    const marks = isSkipped ? [] : await this.marks(lesson, text);
    const [solved, total] = [
      marks.filter(({ mark }) => mark.grade === "ok").length,
      marks.length || lesson.hints.length,
    ];
    const solutions = () =>
      workspace.open(workspace.shelf.add(`solutions-${lesson.file.replace(".cgp", "")}`, lesson.solution));
    return h(
      "li",
      { class: classes({ open: isOpen }) },
      h(
        "button",
        {
          type: "button",
          class: "lesson",
          "data-key": entry.path,
          "aria-expanded": isOpen,
          onclick: () => isOpen || workspace.open(entry),
        },
        h("span", {}, entry.title),
        h("progress", { value: solved, max: total, "aria-hidden": true }),
        h("span", { class: "score" }, `${solved === total ? "✓ " : ""}${solved} of ${total}`),
      ),
      isOpen &&
        h(
          "ul",
          { class: "exercises" },
          marks.map((marked) => this.exercise(lesson, marked)),
        ),
      isOpen && h("p", { class: "solutions" }, button("Open the solutions", solutions, { class: "link" })),
    );
  }

  private exercise(lesson: Lesson, { name, mark: { grade, reason } }: Marked): Child {
    const hints = lesson.hints.find(({ exercise }) => exercise === name)?.hints ?? [];
    const shown = this.hintsShown.get(name) ?? 0;
    const [look, sign] =
      grade === "ok" ? ["valid", "✓ solved"] : grade === "open" ? ["incomplete", "○ open"] : ["rejected", "✗ not yet"];
    const work = () => {
      this.workspace.choose(name);
      this.showProof();
    };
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
        button(name, work, { class: "link name" }),
        grade !== "ok" &&
          button(
            "Hint",
            this.action(() => this.hintsShown.set(name, shown + 1)),
            hint,
          ),
      ),
      grade !== "open" && reason && h("p", { class: "detail" }, prose(reason)),
      grade !== "ok" &&
        shown > 0 &&
        h(
          "ol",
          { class: "hints" },
          hints.slice(0, shown).map((words) => h("li", {}, prose(words))),
        ),
    );
  }
}
