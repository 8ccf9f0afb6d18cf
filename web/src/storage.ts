// What the browser keeps. If it refuses, values last until the page closes, and the user is told.

/** The first release kept one set of keys for a whole origin. They are read beneath a page's own, and never written. */
const FIRST_RELEASE = "cgtproof/1/";
/** Before a key, it hides the first release's value. */
const REMOVED = "removed/";

/** What tells this page's work from another's on the same origin. */
export function scopeOf(courseTitle: string | undefined): string {
  // A learning platform gives a file a new address at each upload, and a file on disk gets moved.
  if (courseTitle !== undefined) return `course ${courseTitle}`;
  return location.protocol === "file:" ? "disk" : location.pathname.replace(/(index|cgtproof)(\.html)?$/, "");
}

function saved(key: string): string | undefined {
  try {
    return localStorage.getItem(key) ?? undefined;
  } catch {
    return undefined;
  }
}

function savedKeys(): string[] {
  try {
    return Object.keys(localStorage);
  } catch {
    return [];
  }
}

export class Store {
  private readonly prefix: string;
  private readonly unsaved = new Map<string, string>();

  constructor(
    scope: string,
    private readonly onRefusal: () => void,
  ) {
    this.prefix = `cgtproof/2/${encodeURIComponent(scope)}/`;
    addEventListener("beforeunload", (event) => {
      if (this.hasUnsavedText) event.preventDefault();
    });
  }

  get hasUnsavedText(): boolean {
    return [...this.unsaved.keys()].some((key) => key.startsWith("text/"));
  }

  /** Whether the browser has refused the key's latest value. */
  isUnsaved(key: string): boolean {
    return this.unsaved.has(key);
  }

  get(key: string): string | undefined {
    return this.own(key) ?? (this.own(REMOVED + key) === undefined ? saved(FIRST_RELEASE + key) : undefined);
  }

  set(key: string, value: string): void {
    try {
      localStorage.setItem(this.prefix + key, value);
      this.unsaved.delete(key);
    } catch {
      this.unsaved.set(key, value);
      this.onRefusal();
    }
  }

  remove(key: string): void {
    this.unsaved.delete(key);
    if (saved(FIRST_RELEASE + key) !== undefined) this.set(REMOVED + key, "");
    if (saved(this.prefix + key) !== undefined) localStorage.removeItem(this.prefix + key);
  }

  /** What follows `prefix` in each key that has it, in order. */
  names(prefix: string): string[] {
    const keys = new Set([...savedKeys().flatMap((key) => this.shortened(key) ?? []), ...this.unsaved.keys()]);
    return [...keys]
      .filter((key) => key.startsWith(prefix) && this.get(key) !== undefined)
      .map((key) => key.slice(prefix.length))
      .sort();
  }

  /** Tells of changes that another tab makes. */
  watch(onChange: (key: string) => void): void {
    addEventListener("storage", (event) => {
      const key = this.shortened(event.key ?? "");
      if (key !== undefined) onChange(key.startsWith(REMOVED) ? key.slice(REMOVED.length) : key);
    });
  }

  private own(key: string): string | undefined {
    return this.unsaved.get(key) ?? saved(this.prefix + key);
  }

  private shortened(key: string): string | undefined {
    const prefix = [this.prefix, FIRST_RELEASE].find((own) => key.startsWith(own));
    return prefix && key.slice(prefix.length);
  }
}
