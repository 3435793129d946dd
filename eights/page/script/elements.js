// The making of elements. Text only ever becomes a text node, never markup.
"use strict";

const byId = (id) => document.getElementById(id);
const words = JSON.parse(byId("words").textContent); // from eights/text/

// An older browser stops here, or cannot read the script at all, and so goes on showing #too-old.
if (!CSS.supports("selector(:has(a))") || !CSS.supports("height: 1svh")) throw words.too_old;
byId("too-old").remove();

// Children may be nested in lists, and may be false, so that `condition && child` is one.
const flat = (children) => children.flat(Infinity).filter((child) => child || child === 0);
const replace = (node, ...children) => node.replaceChildren(...flat(children));

// The page's policy forbids handlers and styles as attributes, so they are set as properties.
// An attribute that is false is left out, unless it is one of ARIA's, where "false" says something.
function fill(node, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) node[name] = value;
    else if (name === "style") Object.assign(node.style, value);
    else if (value !== false || name.startsWith("aria-")) node.setAttribute(name, value);
  }
  node.append(...flat(children));
  return node;
}

const html = (tag, attributes, ...children) =>
  fill(document.createElement(tag), attributes, children);
const svg = (tag, attributes, ...children) =>
  fill(document.createElementNS(byId("shapes").namespaceURI, tag), attributes, children);

const button = (label, onclick, more) => html("button", { onclick, ...more }, label);
const paragraph = (...text) => html("p", {}, text);
const span = (kind, ...children) => html("span", { class: kind }, children);
const eachIn = (tag, items) => items.map((item) => html(tag, {}, item));

// Built-in names, such as "Player 2", are translated. Those that people gave are not.
const translated = (name, builtIn) => (Object.hasOwn(builtIn, name) ? builtIn[name] : name);
const shownName = (name) => translated(name, words.nameless);
// A name in a right-to-left script must not turn round the words beside it.
const named = (name) => html("bdi", {}, shownName(name));

// One of the `words` in pieces, with a text, a number or an element in each of its {places}.
const say = (sentence, places) =>
  sentence.split(/{(\w+)}/).map((piece, n) => (n % 2 ? places[piece] : piece));
const withName = (sentence, name) => say(sentence, { name: named(name) });
const withNumber = (sentence, number) => say(sentence, { number });
