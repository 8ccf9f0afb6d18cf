// Builds elements. A string is always text, and never markup.

export type Child = Node | string | null | undefined | false | Child[];
type Attributes = Record<string, string | number | boolean | undefined | ((event: Event) => void)>;

function flat(children: Child[]): (Node | string)[] {
  return children.flatMap((child) => (Array.isArray(child) ? flat(child) : child ? [child] : []));
}

function filled<E extends Element>(element: E, attributes: Attributes, children: Child[]): E {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") element.addEventListener(name.replace(/^on/, ""), value);
    else if (name.startsWith("aria-") && value !== undefined) element.setAttribute(name, String(value));
    else if (value !== undefined && value !== false) element.setAttribute(name, value === true ? "" : String(value));
  }
  element.append(...flat(children));
  return element;
}

export function h<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  attributes: Attributes = {},
  ...children: Child[]
) {
  return filled(document.createElement(tag), attributes, children);
}

export function svg(tag: string, attributes: Attributes = {}, ...children: Child[]) {
  return filled(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

export function button(label: string, onclick: () => void, attributes: Attributes = {}) {
  return h("button", { type: "button", "data-key": label, onclick, ...attributes }, label);
}

export function byId<E extends HTMLElement = HTMLElement>(id: string): E {
  return document.getElementById(id) as E;
}

export function classes(names: Record<string, unknown>): string {
  return Object.keys(names)
    .filter((name) => names[name])
    .join(" ");
}

/** Replaces an element's children. The focus stays on the control with its `data-key`, or goes to a `data-next`. */
export function show(parent: HTMLElement, ...children: Child[]): void {
  const focused = parent.contains(document.activeElement) ? document.activeElement : null;
  parent.replaceChildren(...flat(children));
  if (!focused) return;
  const find = (selector: string) => parent.querySelector<HTMLElement>(`${selector}:not(:disabled)`);
  const key = CSS.escape(focused.getAttribute("data-key") ?? "");
  (find(`[data-key="${key}"]`) ?? find("[data-next]") ?? find("button") ?? parent).focus({ preventScroll: true });
}

/** The engine's prose, in which backquotes enclose code. */
export function prose(text: string): Child {
  return text.split("`").map((piece, place) => (place % 2 ? h("code", {}, piece) : piece));
}

/** An SVG document as an image, in which no script can run. */
export function image(source: string, alt: string) {
  return h("img", { class: "figure", alt, src: `data:image/svg+xml,${encodeURIComponent(source)}` });
}

export function counted(count: number, noun: string): string {
  return `${count} ${noun}${count === 1 ? "" : "s"}`;
}
