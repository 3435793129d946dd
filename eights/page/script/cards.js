// Cards are drawn, not taken from a font, so that they look the same everywhere.

const faces = {}; // what is printed on each card that has been seen

// For each number, the rows of pips in the two outer columns, and in the middle one.
const PIPS = {
  2: { outer: [], inner: [30, 110] },
  3: { outer: [], inner: [30, 70, 110] },
  4: { outer: [42, 98], inner: [] },
  5: { outer: [42, 98], inner: [70] },
  6: { outer: [38, 70, 102], inner: [] },
  7: { outer: [38, 70, 102], inner: [54] },
  8: { outer: [38, 70, 102], inner: [54, 86] },
  9: { outer: [25, 52, 88, 115], inner: [70] },
  10: { outer: [25, 55, 85, 115], inner: [40, 100] },
};

function shape(id, x, y, size, more) {
  const box = { x: x - size / 2, y: y - size / 2, width: size, height: size };
  return svg("use", { href: `#${id}`, ...box, ...more });
}

const suitIcon = (suit) =>
  svg("svg", { class: `suit ${suit}`, "aria-hidden": true }, svg("use", { href: `#suit-${suit}` }));

// Text, which is squeezed into its `textLength`, if it has one.
const lettering = (text, more) => svg("text", { lengthAdjust: "spacingAndGlyphs", ...more }, text);

const corner = ({ suit, index }, x, size, pip) => [
  lettering(index, {
    x,
    y: size - 1,
    "font-size": size,
    textLength: index.length > 1 && size * 0.95,
  }),
  suit && shape(`suit-${suit}`, x, size * 1.08 + pip / 2, pip),
];

// What the card does in this game. It stands at the left edge, which a fan leaves in view.
function label(text, transform) {
  const plate = svg("rect", { x: -24, y: -11, width: 48, height: 22, rx: 6 });
  const printed = lettering(text, { y: 6.5, "font-size": 20, textLength: text.length > 3 && 42 });
  return svg("g", { class: "label", transform }, plate, printed);
}

function emblem({ picture, rank, suit }, x, y, size) {
  if (picture === "court") return shape(`court-${rank}`, x, y, size, { class: "gold" });
  return shape(picture === "joker" ? "joker" : `suit-${suit}`, x, y, size);
}

function middle(printed) {
  const { picture, suit, pips } = printed;
  if (picture === "court") {
    return [
      svg("rect", { class: "court", x: 26, y: 22, width: 48, height: 96, rx: 5 }),
      emblem(printed, 50, 52, 36),
      shape(`suit-${suit}`, 50, 90, 24),
    ];
  }
  if (!PIPS[pips]) return emblem(printed, 50, 70, 46);
  const { outer, inner } = PIPS[pips];
  const pip = (x) => (y) =>
    shape(`suit-${suit}`, x, y, 19, { transform: y > 70 && `rotate(180 ${x} ${y})` });
  return [outer.map(pip(34)), inner.map(pip(50)), outer.map(pip(66))];
}

const cardName = (card) => [faces[card].name, ...faces[card].labels].join(", ");

// A card has a full face and a bold one. The style shows the one that suits its size.
function face(card) {
  const printed = { ...faces[card], rank: card.slice(1) }; // its `index` may be another letter
  const { suit, picture, labels } = printed;
  const full = svg("g", { class: "full" }, [
    corner(printed, 13, 23, 12),
    svg("g", { transform: "rotate(180 50 70)" }, corner(printed, 13, 23, 12)),
    middle(printed),
    labels.map((each, n) => label(each, `translate(13 ${64 + 42 * n}) rotate(-90) scale(0.8)`)),
  ]);
  const bold = svg("g", { class: "bold" }, [
    corner(printed, 25, 42, 28),
    emblem(printed, 72, 113, 42),
    labels.map((each, n) => label(each, `translate(26 ${(suit ? 88 : 62) + 25 * n})`)),
  ]);
  const paper = svg("rect", { class: "paper", width: 100, height: 140, rx: 9 });
  const about = { role: "img", "aria-label": cardName(card), "data-card": card };
  const look = { class: `card face ${suit || picture}`, viewBox: "0 0 100 140" };
  return svg("svg", { ...look, ...about }, paper, full, bold);
}

const back = () => span("card back");
