// The single file, and the sheets that a teacher has baked into it.

export interface Course {
  title: string;
  files: { file: string; text: string }[];
  /** Whether the built-in lessons are listed too. */
  hasLessons: boolean;
}

export const IS_SINGLE_FILE = document.getElementById("engine") !== null;

/** The page before anything has been drawn in it. */
const untouched = IS_SINGLE_FILE ? (document.documentElement.cloneNode(true) as HTMLElement) : undefined;

export function bakedCourse(): Course | undefined {
  const json = document.getElementById("course")?.textContent;
  return json ? (JSON.parse(json) as Course) : undefined;
}

async function singleFile(): Promise<HTMLElement> {
  if (untouched) return untouched.cloneNode(true) as HTMLElement;
  const response = await fetch("cgtproof.html").catch(() => undefined);
  if (!response?.ok) throw new Error("This needs cgtproof.html from the site, which could not be fetched.");
  return new DOMParser().parseFromString(await response.text(), "text/html").documentElement;
}

/** The text of a single file that holds this course. */
export async function bake(course: Course): Promise<string> {
  const page = await singleFile();
  const slot = page.querySelector("#course");
  if (!slot) throw new Error("The site's cgtproof.html is not the playground.");
  // Without a `<`, no text can end its element.
  slot.textContent = JSON.stringify(course).replaceAll("<", "\\u003c");
  // eslint-disable-next-line no-restricted-properties -- This reads markup, and makes no element from it.
  return `<!doctype html>\n${page.outerHTML}\n`;
}
