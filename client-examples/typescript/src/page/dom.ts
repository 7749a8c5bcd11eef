// Builds elements. A string child always becomes a text node, so no name can turn into markup.

export type Child = Node | string | number | false | null | undefined | Child[];
type Attributes = Record<string, string | number | boolean | undefined | ((event: Event) => void)>;

export function fill<E extends Element>(element: E, ...children: Child[]): E {
  const flat = (child: Child): (Node | string)[] => {
    if (Array.isArray(child)) return child.flatMap(flat);
    return child instanceof Node ? [child] : child || child === 0 ? [String(child)] : [];
  };
  element.replaceChildren(...flat(children));
  return element;
}

function build<E extends Element>(element: E, attributes: Attributes, children: Child[]): E {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") element.addEventListener(name, value);
    else if (value !== undefined && value !== false) element.setAttribute(name, value === true ? "" : String(value));
  }
  return fill(element, children);
}

export function html<K extends keyof HTMLElementTagNameMap>(tag: K, attributes: Attributes, ...children: Child[]) {
  return build(document.createElement(tag), attributes, children);
}

export function svg(tag: string, attributes: Attributes, ...children: Child[]): SVGElement {
  return build(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

export function byId(id: string): HTMLElement {
  return document.getElementById(id)!;
}

/** The classes that give an element a seat's colour. Seat 0 is the bandits and villages. */
export function colour(seat = 0): string {
  return `seat-${seat && ((seat - 1) % 8) + 1}`;
}

export function badge(seat: number): HTMLElement {
  return html("span", { class: `badge ${colour(seat)}` }, seat || "N");
}

/** Runs `draw`, which replaces elements, and gives the focus back to the one with the same id, or else to `fallback`.
 * An element that is about to go names its heir in `data-then`. */
export function keepingFocus(draw: () => void, fallback: string): void {
  const focused = document.activeElement;
  draw();
  if (!focused || focused === document.body || focused.checkVisibility()) return;
  const again = document.getElementById(focused.getAttribute("data-then") ?? focused.id);
  (again?.checkVisibility() ? again : byId(fallback)).focus({ preventScroll: true });
}
