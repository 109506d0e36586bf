// A figure with its key, and a way to take it to a slide.

const SAVED_STYLES = [
  "fill",
  "stroke",
  "stroke-width",
  "stroke-dasharray",
  "stroke-linecap",
  "paint-order",
  "font-family",
  "font-size",
  "font-weight",
  "text-anchor",
];

const CAPTION_HEIGHT = 24;

function saveDrawing(drawing, name, caption) {
  const copy = drawing.cloneNode(true);
  const originals = drawing.querySelectorAll("*");
  copy.querySelectorAll("*").forEach((element, index) => {
    const style = getComputedStyle(originals[index]);
    for (const property of SAVED_STYLES)
      element.setAttribute(property, style.getPropertyValue(property));
    if (element.matches(".label")) element.setAttribute("stroke", "none"); // slides ignore paint-order
    if (element.matches(".target")) element.remove();
  });
  const { width, height } = drawing.viewBox.baseVal;
  filled(
    copy,
    { height: height + CAPTION_HEIGHT, viewBox: `0 0 ${width} ${height + CAPTION_HEIGHT}` },
    [svg("text", { y: height + 16, "font-family": "sans-serif", "font-size": 11 }, caption)],
  );
  const file = new Blob([new XMLSerializer().serializeToString(copy)], { type: "image/svg+xml" });
  html("a", {
    href: URL.createObjectURL(file),
    download: `${name.replace(/\W+/g, "_")}.svg`,
  }).click();
}

// The caption says in words what the key shows, for the saved file.
function figure(drawing, name, key, caption) {
  return html(
    "figure",
    {},
    drawing,
    html(
      "figcaption",
      {},
      html("p", { class: "key" }, key),
      html(
        "button",
        { class: "save", click: () => saveDrawing(drawing, name, caption) },
        "Save as SVG",
      ),
    ),
  );
}
