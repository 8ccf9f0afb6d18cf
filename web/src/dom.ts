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

/** A list to choose from, with a label for each value. */
export function select<Value extends string>(
  name: string,
  labels: Partial<Record<Value, string>>,
  chosen: Value,
  onChange: (value: Value) => void,
) {
  const options = Object.entries<string | undefined>(labels).map(([value, label]) =>
    h("option", { value, selected: value === chosen }, label),
  );
  const onchange = (event: Event) => onChange((event.target as HTMLSelectElement).value as Value);
  return h("select", { "aria-label": name, "data-key": name, onchange }, options);
}

/** A field for a game, a term or a name. */
export function field(attributes: Attributes = {}) {
  return h("input", { autocapitalize: "off", autocomplete: "off", spellcheck: "false", ...attributes });
}

export function form(attributes: Attributes, submit: () => void, ...children: Child[]) {
  const onsubmit = (event: Event) => {
    event.preventDefault();
    submit();
  };
  return h("form", { ...attributes, onsubmit }, children);
}

export function save(file: string, contents: BlobPart): void {
  const href = URL.createObjectURL(new Blob([contents], { type: "application/octet-stream" }));
  h("a", { href, download: file }).click();
  // The browser gives no sign that it has read the file.
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** Scrolls a frame, and nothing around it, until an element is in its middle. */
export function centre(frame: HTMLElement, element: Element): void {
  const [outer, inner] = [frame.getBoundingClientRect(), element.getBoundingClientRect()];
  // Those are in the window's pixels, and a frame that is zoomed scrolls in its own.
  const zoom = outer.width / frame.offsetWidth || 1;
  frame.scrollLeft += (inner.left + inner.right - outer.left - outer.right) / 2 / zoom;
  frame.scrollTop += (inner.top + inner.bottom - outer.top - outer.bottom) / 2 / zoom;
}

/** An SVG document as an image, in which no script can run. */
export function image(source: string, alt: string) {
  return h("img", { class: "figure", alt, src: `data:image/svg+xml,${encodeURIComponent(source)}` });
}

export function counted(count: number, noun: string): string {
  return `${count} ${noun}${count === 1 ? "" : "s"}`;
}
