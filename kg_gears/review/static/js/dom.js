// Builds elements. A string only ever becomes a text node, so a source's markup stays text.

const present = (children) => children.flat(Infinity).filter((child) => child || child === 0);

/** `h("a.big", {href, onclick}, ...children)`. The attributes may be left out, and so is any false child. */
export function h(name, ...children) {
  const [tag, ...classes] = name.split(".");
  const element = document.createElement(tag);
  const attributes = children[0]?.constructor === Object ? children.shift() : {};
  for (const [key, value] of Object.entries(attributes)) {
    if (key.startsWith("on")) element.addEventListener(key.slice(2), value);
    else if (value || value === 0) element.setAttribute(key, value);
  }
  if (classes.length) element.classList.add(...classes);
  element.append(...present(children));
  return element;
}

export function fill(element, ...children) {
  element.replaceChildren(...present(children));
}
