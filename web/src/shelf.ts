// The files that can be opened. Each has its own saved text, so opening one never overwrites another.

import type { Course } from "./baked";
import type { Lesson, Source } from "./protocol";
import type { Store } from "./storage";
import { WELCOME } from "./welcome";

export interface Entry {
  /** A folder and a file name, such as `course/03-cuts.cgp`. */
  path: string;
  file: string;
  title: string;
  /** The heading that it is listed under. */
  group: string;
  /** The text before any edit, if the page came with it. */
  builtIn?: string;
  /** Whether it came with the page as work to do. */
  isSet?: boolean;
  lesson?: Lesson;
}

const own = (file: string): Entry => ({ path: `own/${file}`, file, title: file, group: "Your files" });
const FIRST: Entry = { ...own("welcome.cgp"), builtIn: WELCOME };

const NO_ROOM = "The browser has no room to save that, so nothing was changed. Delete a file first.";

export function stemOf(file: string): string {
  return file.replace(/(\.(cgp|txt))+$/i, "");
}

function lessonEntry(lesson: Lesson): Entry {
  const { file, text } = lesson;
  const title = `${file.replace(/^0|-.*/g, "")}. ${lesson.title}`;
  return { path: `course/${file}`, file, title, group: "Course", builtIn: text, isSet: true, lesson };
}

export class Shelf {
  private readonly builtIn: Entry[];

  constructor(
    private readonly store: Store,
    readonly lessons: Lesson[],
    readonly course: Course | undefined,
  ) {
    const listed = (folder: string, group: string, files: Course["files"]) =>
      files.map(({ file, text }): Entry => ({ path: `${folder}/${file}`, file, title: file, group, builtIn: text }));
    const sheets = course ? listed("sheets", course.title, course.files) : [];
    const isListed = ({ path }: Entry) => course?.hasLessons !== false || store.get(`text/${path}`) !== undefined;
    this.builtIn = [
      ...sheets.map((entry) => ({ ...entry, isSet: true })),
      ...lessons.map(lessonEntry).filter(isListed),
      ...listed("examples", "Examples", EXAMPLES),
    ];
  }

  entries(): Entry[] {
    const saved = this.store.names("text/own/").filter((file) => file !== FIRST.file);
    // Work on a file that the page no longer comes with stays within reach.
    const left = this.store
      .names("text/")
      .filter((path) => !path.startsWith("own/") && !this.builtIn.some((entry) => entry.path === path))
      .map((path) => ({ ...own(path.replace(/^[^/]*\//, "")), path }));
    return [FIRST, ...saved.map(own), ...left, ...this.builtIn];
  }

  /** The entry at a path, or else the first. */
  find(path: string | undefined): Entry {
    return this.entries().find((entry) => entry.path === path) ?? FIRST;
  }

  /** Whether it has a text of the user's. */
  isSaved(entry: Entry): boolean {
    return this.store.get(`text/${entry.path}`) !== undefined;
  }

  read(entry: Entry): string {
    return this.store.get(`text/${entry.path}`) ?? entry.builtIn ?? "";
  }

  write(entry: Entry, text: string): void {
    if (text === entry.builtIn) this.store.remove(`text/${entry.path}`);
    else this.store.set(`text/${entry.path}`, text);
  }

  /** The text as it was handed out, opened or linked. If that is a sheet, the file is marked against it. */
  original(entry: Entry): string | undefined {
    return entry.isSet ? entry.builtIn : this.store.get(`original/${entry.path}`);
  }

  setOriginal(entry: Entry, text: string | undefined): void {
    if (text === undefined) this.store.remove(`original/${entry.path}`);
    else this.store.set(`original/${entry.path}`, text);
  }

  /** Whether the user stopped its check, and has not edited it since. */
  isStopped(entry: Entry): boolean {
    return this.store.get(`stopped/${entry.path}`) !== undefined;
  }

  setStopped(entry: Entry, isStopped: boolean): void {
    if (isStopped) this.store.set(`stopped/${entry.path}`, "");
    else this.store.remove(`stopped/${entry.path}`);
  }

  remove(entry: Entry): void {
    for (const kind of ["text", "original", "stopped"]) this.store.remove(`${kind}/${entry.path}`);
  }

  /** A file of the user's with this text, under the first name like `stem` that holds nothing else. */
  add(stem: string, text: string, original?: string): Entry {
    const isSame = (entry: Entry) => this.read(entry) === text && this.original(entry) === original;
    const entry = this.firstName(stem, (entry) => !this.isSaved(entry) || isSame(entry));
    this.write(entry, text);
    this.setOriginal(entry, original);
    return entry;
  }

  /** An empty file that no other tab has open. */
  create(): Entry {
    const entry = this.firstName("untitled", (entry) => !this.isSaved(entry));
    this.write(entry, "");
    return entry;
  }

  /** It throws if the name cannot be had. */
  rename(entry: Entry, name: string): Entry {
    const stem = stemOf(name.trim()).normalize();
    if (stem === "" || /["/\\]/.test(stem)) throw new Error('A name needs a character, and cannot hold ", / or \\.');
    const renamed = own(`${stem}.cgp`);
    if (renamed.path === entry.path) return entry;
    if (renamed.path === FIRST.path || this.isSaved(renamed)) throw new Error(`You have a ${renamed.file} already.`);
    this.write(renamed, this.read(entry));
    this.setOriginal(renamed, this.original(entry));
    if (this.isAtRisk(renamed) && !this.isAtRisk(entry)) {
      this.remove(renamed);
      throw new Error(NO_ROOM);
    }
    this.setStopped(renamed, this.isStopped(entry));
    this.remove(entry);
    return renamed;
  }

  /** Exchanges the texts of a file that has just come and one that was here. It throws rather than risk the older. */
  exchange(brought: Entry, kept: Entry): void {
    const [newer, older] = [this.read(brought), this.read(kept)];
    this.write(brought, older);
    if (this.isAtRisk(brought) && !this.isAtRisk(kept)) {
      this.write(brought, newer);
      throw new Error(NO_ROOM);
    }
    this.write(kept, newer);
  }

  /** The files that an entry's text may import, and those that they may. Some may only be mentioned. */
  namedBy(entry: Entry): Entry[] {
    const visible = [...this.visibleFrom(entry).values()];
    // A set's iterator goes on to what is added meanwhile.
    const found = new Set([entry]);
    for (const importer of found) {
      const text = this.read(importer);
      visible.filter(({ file }) => text.includes(`${file}"`)).forEach((other) => found.add(other));
    }
    return [...found].slice(1);
  }

  /** The files that an entry may import. Of two with one name it sees the one in its own group, or else the first. */
  visibleFrom(entry: Entry): Map<string, Entry> {
    const all = this.entries().filter(({ file }) => file !== entry.file);
    const ordered = [...all.filter(({ group }) => group === entry.group), ...all];
    return new Map(ordered.reverse().map((other) => [other.file, other]));
  }

  /** What the engine needs to know of a file. */
  source(entry: Entry, text = this.read(entry)): Source {
    const others: [string, string][] = [];
    const originals: [string, string][] = [];
    const original = this.original(entry);
    // A copy of one of the page's sheets is marked against the page's imports, whatever else has come by their names.
    const sheet = this.builtIn.find(({ isSet, builtIn }) => isSet && builtIn === original);
    const companions = this.builtIn.filter(({ group }) => group === sheet?.group);
    for (const [file, other] of this.visibleFrom(entry)) {
      const now = this.read(other);
      const first = companions.find((companion) => companion.file === file)?.builtIn ?? this.original(other);
      others.push([file, now]);
      if (first !== undefined && first !== now) originals.push([file, first]);
    }
    return {
      file: entry.file,
      text,
      original: original ?? null,
      others: Object.fromEntries(others),
      originals: Object.fromEntries(originals),
    };
  }

  private isAtRisk({ path }: Entry): boolean {
    return this.store.isUnsaved(`text/${path}`) || this.store.isUnsaved(`original/${path}`);
  }

  private firstName(stem: string, isFree: (entry: Entry) => boolean): Entry {
    const plain = stem.replace(/[/\\]/g, "-").normalize() || "untitled";
    for (let number = 1; ; number++) {
      const entry = own(number === 1 ? `${plain}.cgp` : `${plain}-${number}.cgp`);
      if (entry.path !== FIRST.path && isFree(entry)) return entry;
    }
  }
}
