// The only way in which the listing reaches the page: as text nodes and attribute values.

/** @type {<T>(value: T) => value is Exclude<T, null | undefined | false | "">} */
export const isPresent = (value) =>
  value !== null && value !== undefined && value !== false && value !== "";

/** For an element that the template has. @param {string} id */
export const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/** @type {<T extends Element>(element: T, ...parts: (Child | Attributes)[]) => T} */
export function filled(element, ...parts) {
  for (const part of parts.filter(isPresent)) {
    if (Array.isArray(part)) filled(element, ...part);
    else if (part instanceof Node) element.append(part);
    else if (typeof part !== "object") element.append(String(part));
    else {
      for (const [name, value] of Object.entries(part)) {
        if (typeof value === "function") element.addEventListener(name, value);
        else if (isPresent(value)) element.setAttribute(name, String(value));
      }
    }
  }
  return element;
}

/** As in `html("p.aside", text)`. @type {(selector: string, ...parts: (Child | Attributes)[]) => HTMLElement} */
export function html(selector, ...parts) {
  const [tag, ...classes] = selector.split(".");
  return filled(document.createElement(tag), { class: classes.join(" ") }, ...parts);
}

/** @type {(selector: string, ...parts: (Child | Attributes)[]) => SVGElement} */
export function svg(selector, ...parts) {
  const [tag, ...classes] = selector.split(".");
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  return filled(element, { class: classes.join(" ") }, ...parts);
}

/**
 * Without a label, it is decoration beside a text that says the same.
 * @type {(width: number, height: number, label: string, ...parts: (Child | Attributes)[]) => SVGElement}
 */
export function picture(width, height, label, ...parts) {
  const access = label ? { role: "img", "aria-label": label } : { "aria-hidden": "true" };
  return svg("svg", { width, height, viewBox: `0 0 ${width} ${height}` }, access, ...parts);
}

/** @type {(kind: string, x1: number | string, y1: number, x2: number | string, y2: number) => SVGElement} */
export const line = (kind, x1, y1, x2, y2) => svg(`line.${kind}`, { x1, y1, x2, y2 });

/** @type {(title: string, ...children: Child[]) => HTMLElement} */
export const panel = (title, ...children) => html("section.panel", html("h3", title), children);

/** A heading is its text and its column's class. @type {(headings: string[][], rows: Child[][]) => HTMLElement} */
export function smallTable(headings, rows) {
  const head = headings.map(([text, kind]) => html("th", { scope: "col", class: kind }, text));
  const body = rows.map((row) =>
    row.map((cell, column) => html("td", { class: headings[column][1] }, cell)),
  );
  const lines = body.map((cells) => html("tr", cells));
  return html("table", html("thead", html("tr", head)), html("tbody", lines));
}
