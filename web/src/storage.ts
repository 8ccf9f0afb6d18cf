// What the browser keeps. If it refuses, values last until the page closes, and the user is told.

const PREFIX = "cgtproof/1/";

export class Store {
  private readonly unsaved = new Map<string, string>();

  constructor(private readonly onRefusal: () => void) {
    addEventListener("beforeunload", (event) => {
      if ([...this.unsaved.keys()].some((key) => key.startsWith("text/"))) event.preventDefault();
    });
  }

  get(key: string): string | undefined {
    try {
      return this.unsaved.get(key) ?? localStorage.getItem(PREFIX + key) ?? undefined;
    } catch {
      return undefined;
    }
  }

  set(key: string, value: string): void {
    try {
      localStorage.setItem(PREFIX + key, value);
      this.unsaved.delete(key);
    } catch {
      this.unsaved.set(key, value);
      this.onRefusal();
    }
  }

  remove(key: string): void {
    if (!this.unsaved.delete(key) || this.get(key) !== undefined) localStorage.removeItem(PREFIX + key);
  }

  /** What follows `prefix` in each key that has it, in order. */
  names(prefix: string): string[] {
    const keys = new Set([...this.savedKeys(), ...this.unsaved.keys()]);
    return [...keys]
      .filter((key) => key.startsWith(prefix))
      .map((key) => key.slice(prefix.length))
      .sort();
  }

  /** Tells of changes that another tab makes. */
  watch(onChange: (key: string) => void): void {
    addEventListener("storage", ({ key }) => key?.startsWith(PREFIX) && onChange(key.slice(PREFIX.length)));
  }

  private savedKeys(): string[] {
    try {
      return Object.keys(localStorage).flatMap((key) => (key.startsWith(PREFIX) ? [key.slice(PREFIX.length)] : []));
    } catch {
      return [];
    }
  }
}
