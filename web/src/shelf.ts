// The files that can be opened. Each has its own saved text, so opening one never overwrites another.

import type { Lesson } from "./protocol";
import type { Store } from "./storage";
import { WELCOME } from "./welcome";

export interface Entry {
  /** A folder and a file name, such as `course/03-cuts.cgp`. */
  path: string;
  file: string;
  title: string;
  group: "Your files" | "Course" | "Examples";
  /** The text before any edit, if the page came with it. */
  original?: string;
  lesson?: Lesson;
}

const own = (file: string): Entry => ({ path: `own/${file}`, file, title: file, group: "Your files" });
const FIRST: Entry = { ...own("welcome.cgp"), original: WELCOME };

export class Shelf {
  constructor(
    private readonly store: Store,
    private readonly lessons: Lesson[],
  ) {}

  entries(): Entry[] {
    const course = this.lessons.map((lesson): Entry => {
      const { file, title, text } = lesson;
      const number = file.replace(/^0|-.*/g, "");
      return { path: `course/${file}`, file, title: `${number}. ${title}`, group: "Course", original: text, lesson };
    });
    const examples = EXAMPLES.map(({ file, text }): Entry => ({
      path: `examples/${file}`,
      file,
      title: file,
      group: "Examples",
      original: text,
    }));
    const saved = this.store.names("text/own/").filter((file) => file !== FIRST.file);
    return [FIRST, ...saved.map(own), ...course, ...examples];
  }

  /** The entry at a path, or else the first. */
  find(path: string | undefined): Entry {
    return this.entries().find((entry) => entry.path === path) ?? FIRST;
  }

  read(entry: Entry): string {
    return this.store.get(`text/${entry.path}`) ?? entry.original ?? "";
  }

  write(entry: Entry, text: string): void {
    if (text === entry.original) this.remove(entry);
    else this.store.set(`text/${entry.path}`, text);
  }

  remove(entry: Entry): void {
    this.store.remove(`text/${entry.path}`);
  }

  /** A file of the user's with this text, under the first name like `stem` that holds no other text. */
  add(stem: string, text: string): Entry {
    for (let number = 1; ; number++) {
      const entry = own(number === 1 ? `${stem}.cgp` : `${stem}-${number}.cgp`);
      if (entry.path !== FIRST.path && (this.store.get(`text/${entry.path}`) ?? text) === text) {
        this.write(entry, text);
        return entry;
      }
    }
  }
}
