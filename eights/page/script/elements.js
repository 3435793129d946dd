// The making of elements. Text only ever becomes a text node, never markup.
"use strict";

const byId = (id) => document.getElementById(id);

function fill(node, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, value);
  node.append(...children.flat(Infinity).filter(Boolean));
  return node;
}

function html(tag, attributes = {}, ...children) {
  return fill(document.createElement(tag), attributes, children);
}

function svg(tag, attributes = {}, ...children) {
  return fill(document.createElementNS(byId("shapes").namespaceURI, tag), attributes, children);
}

function replace(node, ...children) {
  node.replaceChildren();
  fill(node, {}, children);
}

// A name in a right-to-left script must not turn round the words beside it.
const named = (name) => html("bdi", {}, name);

const counted = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;
