// A teacher chooses her sheets, and gets the single file with their handouts in it.

import { type Course, bake } from "../baked";
import { openDialog } from "../dialog";
import { type Child, form, h, prose, save, show } from "../dom";
import type { Engine } from "../engine/client";
import { exercisesOf } from "../marks";
import type { Diagnostic, Source } from "../protocol";
import type { Entry, Shelf } from "../shelf";
import { errors, note } from "../views/view";
import type { Workspace } from "../workspace";

type Prepared = { files: Course["files"]; remarks: string[] } | { refusal: Child };

/** An exercise with only a hole to show for it is none once the teacher has tried it out. */
async function exercisesLost(engine: Engine, source: Source, handout: string): Promise<string[]> {
  const namesIn = async (text: string | null) =>
    text ? ((await engine.call("mark", { source: { ...source, text, original: text } }))?.book.exercises ?? []) : [];
  const [before, after] = [await namesIn(source.original), await namesIn(handout)];
  return before.filter((name) => !after.includes(name));
}

/** The exercises that the teacher has solved, but only with the help of a solution that another handout lacks. */
async function exercisesStranded(engine: Engine, source: Source, files: Course["files"]): Promise<string[]> {
  const handedOut = Object.fromEntries(files.map(({ file, text }) => [file, text]));
  const solved = async (others: Source["others"]) =>
    exercisesOf(await engine.call("mark", { source: { ...source, original: source.text, others, originals: {} } }))
      .filter(({ grade }) => grade === "ok")
      .map(({ name }) => name);
  const inPage = await solved({ ...source.others, ...handedOut });
  return (await solved(source.others)).filter((name) => !inPage.includes(name));
}

function refusal(words: string, diagnostics: Diagnostic[] = []): Prepared {
  return { refusal: [h("p", { class: "card error" }, prose(words)), errors(diagnostics)] };
}

/** The handout of each chosen file, and of each file that those import. */
async function handouts(shelf: Shelf, engine: Engine, chosen: Entry[]): Promise<Prepared> {
  const files: Course["files"] = [];
  const remarks: string[] = [];
  const importers: Source[] = [];
  // A map's iterator goes on to what is added meanwhile.
  const wanted = new Map(chosen.map((entry) => [entry.file, entry]));
  if (wanted.size < chosen.length) return { refusal: note("Two of these have one name. Choose one of them.") };
  for (const entry of wanted.values()) {
    const source = shelf.source(entry);
    const handout = await engine.call("handout", { source });
    if ("error" in handout) return refusal(handout.error, handout.diagnostics);
    const lost = await exercisesLost(engine, source, handout.text);
    if (lost.length > 0) {
      const words = `In ${entry.file}, \`${lost.join("`, `")}\` would be no exercise, so students would get any solution that it has. Give it a hole or a \`# grade:\` comment again. If this is meant, take the present text as the sheet, under Course.`;
      return refusal(words);
    }
    files.push({ file: entry.file, text: handout.text });
    if (handout.imports.length > 0) importers.push(source);
    const fate = handout.is_sheet ? "its handout, without the solutions" : "all of it, as it has no exercises";
    remarks.push(`${entry.file}: ${fate}. ${handout.notes.map((words) => `Note: ${words}.`).join(" ")}`);
    for (const [file, other] of shelf.visibleFrom(entry)) {
      if (handout.imports.includes(file) && !wanted.has(file)) wanted.set(file, other);
    }
  }
  for (const source of importers) {
    const stranded = await exercisesStranded(engine, source, files);
    if (stranded.length > 0) {
      const words = `In ${source.file}, \`${stranded.join("`, `")}\` could never count in the page. It rests on a solution in an imported sheet, which students do not get. Give them that proof in a file without exercises.`;
      return refusal(words);
    }
  }
  return { files, remarks };
}

export function offerBaking(workspace: Workspace, engine: Engine): void {
  const { shelf } = workspace;
  const checkbox = (checked: boolean) => h("input", { type: "checkbox", checked });
  const offered = shelf.entries().filter((entry) => entry.builtIn === undefined || (entry.isSet && !entry.lesson));
  const boxes = new Map(offered.map((entry) => [entry, checkbox(entry.isSet || entry.path === workspace.entry.path)]));
  const title = h("input", { class: "wide", required: true, pattern: ".*\\S.*", value: shelf.course?.title ?? "" });
  const lessons = checkbox(shelf.course?.hasLessons ?? true);
  const outcome = h("div", { role: "alert" });
  const make = async (): Promise<Child> => {
    const chosen = offered.filter((entry) => boxes.get(entry)?.checked);
    const prepared = await handouts(shelf, engine, chosen);
    if ("refusal" in prepared) return prepared.refusal;
    const course = { title: title.value.trim(), files: prepared.files, hasLessons: lessons.checked };
    const file = `${course.title.replace(/[^\p{L}\p{N}]+/gu, "-").replace(/^-|-$/g, "") || "course"}.html`;
    save(file, await bake(course));
    const remarks = prepared.remarks.map((remark) => h("li", {}, prose(remark)));
    return [h("p", {}, `Saved as ${file}.`, remarks.length > 0 && " Students can read this:"), h("ul", {}, remarks)];
  };
  const submit = () => {
    show(outcome, note("Working…"));
    void make()
      .catch((error: Error) => note(error.message))
      .then((content) => show(outcome, content));
  };
  openDialog(
    "Make a course page",
    note(
      "Students open the page from their disk or from your learning platform, and it marks their answers. Each sheet loses its solutions, and brings along the files that it imports.",
    ),
    form(
      { class: "choices" },
      submit,
      h("label", { class: "toolbar" }, "Course title", title),
      note("A browser keeps each title's work apart. Use the same title next week, and students keep theirs."),
      offered.length === 0 && note("You have no sheets here yet. “Open…” brings them in."),
      [...boxes].map(([entry, box]) => h("label", {}, box, ` ${entry.file}`, entry.isSet && " (in this page)")),
      h("label", {}, lessons, " The built-in lessons"),
      h("p", {}, h("button", { class: "primary" }, "Make the page")),
    ),
    outcome,
  );
}
