// The making of elements. Text only ever becomes a text node, never markup.
"use strict";

const byId = (id) => document.getElementById(id);
const words = JSON.parse(byId("words").textContent); // from eights/text/

// An older browser stops here, or cannot read the script at all, and so goes on showing #too-old.
if (!CSS.supports("selector(:has(a))") || !CSS.supports("height: 1svh")) throw words.too_old;
byId("too-old").remove();

function fill(node, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, value);
  node.append(...children.flat(Infinity).filter((child) => child || child === 0));
  return node;
}

const html = (tag, attributes = {}, ...children) =>
  fill(document.createElement(tag), attributes, children);
const svg = (tag, attributes = {}, ...children) =>
  fill(document.createElementNS(byId("shapes").namespaceURI, tag), attributes, children);

function replace(node, ...children) {
  node.replaceChildren();
  fill(node, {}, children);
}

// "Player 2" is the only kind of name that is translated.
const shownName = (name) => (Object.hasOwn(words.nameless, name) ? words.nameless[name] : name);
// A name in a right-to-left script must not turn round the words beside it.
const named = (name) => html("bdi", {}, shownName(name));

const button = (label, onclick, attributes = {}) =>
  Object.assign(html("button", attributes, label), { onclick });
const paragraph = (...text) => html("p", {}, text);
const eachIn = (tag, items) => items.map((item) => html(tag, {}, item));

// One of the `words` in pieces, with a text, a number or an element in each of its {places}.
const say = (sentence, places) =>
  sentence.split(/{(\w+)}/).map((piece, n) => (n % 2 ? places[piece] : piece));
