// Cards are drawn, not taken from a font, so that they look the same everywhere.

const RANK_NAMES = { A: "ace", J: "jack", Q: "queen", K: "king" };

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

function shape(id, x, y, size, more = {}) {
  const box = { x: x - size / 2, y: y - size / 2, width: size, height: size };
  return svg("use", { href: `#${id}`, ...box, ...more });
}

function suitIcon(suit) {
  return svg(
    "svg",
    { class: `suit ${suit}`, "aria-hidden": true },
    svg("use", { href: `#suit-${suit}` }),
  );
}

function corner(suit, rank, x, size, pip) {
  const squeezed =
    rank.length > 1 ? { textLength: size * 0.9, lengthAdjust: "spacingAndGlyphs" } : {};
  return [
    svg("text", { x, y: size + 1, "font-size": size, ...squeezed }, rank),
    shape(`suit-${suit}`, x, size * 1.15 + pip / 2, pip),
  ];
}

function middle(suit, rank) {
  if (rank === "A") return shape(`suit-${suit}`, 50, 70, 46);
  if (!PIPS[rank]) {
    return [
      svg("rect", { class: "court", x: 26, y: 22, width: 48, height: 96, rx: 5 }),
      shape(`court-${rank}`, 50, 52, 36, { class: "gold" }),
      shape(`suit-${suit}`, 50, 90, 24),
    ];
  }
  const { outer, inner } = PIPS[rank];
  const places = [
    ...outer.flatMap((y) => [
      [34, y],
      [66, y],
    ]),
    ...inner.map((y) => [50, y]),
  ];
  return places.map(([x, y]) =>
    shape(`suit-${suit}`, x, y, 19, y > 70 ? { transform: `rotate(180 ${x} ${y})` } : {}),
  );
}

const cardName = (card) =>
  `${RANK_NAMES[card.slice(1)] ?? card.slice(1)} of ${game.suits[card[0]]}`;

// A card has a full face and a bold one. The style shows the one that suits its size.
function face(card) {
  const [suit, rank] = [card[0], card.slice(1)];
  const named = { role: "img", "aria-label": cardName(card), "data-card": card };
  const court = rank !== "A" && !PIPS[rank];
  return svg(
    "svg",
    { class: `card face ${suit}`, viewBox: "0 0 100 140", ...named },
    svg(
      "g",
      { class: "full" },
      corner(suit, rank, 13, 23, 12),
      svg("g", { transform: "rotate(180 50 70)" }, corner(suit, rank, 13, 23, 12)),
      middle(suit, rank),
    ),
    svg(
      "g",
      { class: "bold" },
      corner(suit, rank, 24, 42, 28),
      court
        ? shape(`court-${rank}`, 68, 108, 46, { class: "gold" })
        : shape(`suit-${suit}`, 68, 108, 46),
    ),
  );
}

const back = () => html("span", { class: "card back" });
