// A trace as a tree that folds, for the viewer and the report. Strings become text, never markup.

export function make(tag, className, ...children) {
  const made = Object.assign(document.createElement(tag), { className });
  made.append(...children);
  return made;
}

export function nodeElement(node) {
  const cells = [node.label, node.content].map((textContent) =>
    Object.assign(make("span", ""), { textContent }));
  if (!node.children) return make("div", `line ${node.kind}`, ...cells);
  const summary = make("summary", `line ${node.kind}`, ...cells);
  const details = make("details", "", summary, ...node.children.map(nodeElement));
  details.open = !node.detail && !["read", "comparison", "lost"].includes(node.kind);
  return details;
}
