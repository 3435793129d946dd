// The chart of the coach's chances, and the decisions of the turn on show.

const coaching = game.coach;
const decisions = coaching.decisions ?? [];
const mistakes = decisions.filter((decision) => decision.mistake);
const coached = game.frames.filter((frame) => frame.scene.round === coaching.round);

// The chart ends at the first of these chances that leaves room for all of it.
const highest = Math.max(
  coaching.won ? 1 : coaching.deal,
  ...decisions.flatMap(({ chances }) => Object.values(chances)),
);
const ceiling = [0.2, 0.4, 0.6, 0.8].find((chance) => chance > highest) ?? 1;
const scaled = (chance) => (100 * chance) / ceiling;

const decisionsIn = (turn) => decisions.filter((decision) => decision.turn === turn);

// A turn opens at its first mistake, and each of its other decisions has a link of its own.
const firstOf = (made) => made.find((decision) => decision.mistake) ?? made[0];

function linkTo(decision) {
  const made = decisionsIn(decision.turn);
  const choice = decision === firstOf(made) ? "" : `-choice-${made.indexOf(decision) + 1}`;
  return `turn-${decision.turn}${choice}`;
}

// From the left edge, in percent. The decisions of one turn share the way to the next.
const across = (place) => (100 * place) / Math.max(1, coached.length - 1);

function placeOf(decision) {
  const sameTurn = decisionsIn(decision.turn);
  return across(decision.turn - coached[0].turn + sameTurn.indexOf(decision) / sameTurn.length);
}

function placed(node, left, chance) {
  node.style.left = `${left}%`;
  node.style.top = `${100 - scaled(chance)}%`;
  return node;
}

function curve() {
  const point = (left, chance) => `${left},${100 - scaled(chance)}`;
  const fall = (each) =>
    [each.mistake ? each.best : each.played, each.played].map((move) =>
      point(placeOf(each), each.chances[move]),
    );
  const points = [
    point(0, coaching.deal),
    ...decisions.flatMap(fall),
    point(100, coaching.won ? 1 : 0),
  ].join(" ");
  return svg(
    "svg",
    { viewBox: "0 0 100 100", preserveAspectRatio: "none", "aria-hidden": true },
    [0, 25, 50, 75, 100].map((y) => svg("line", { class: "grid", x1: 0, x2: 100, y1: y, y2: y })),
    svg("polygon", { class: "area", points: `0,100 ${points} 100,100` }),
    svg("polyline", { class: "line", points }),
    mistakes.map((each) => svg("polyline", { class: "fall", points: fall(each).join(" ") })),
  );
}

function dot(decision) {
  const { turn, played, chances, mistake, told } = decision;
  const label = `${mistake ? "Mistake in turn" : "Turn"} ${turn}: ${told}`;
  // Only mistakes are stops for the Tab key: the arrows reach every other turn.
  const kind = mistake
    ? { class: "dot mistake", "aria-label": label }
    : { class: "dot", tabindex: -1, "aria-hidden": true };
  return placed(
    html("a", { href: `#${linkTo(decision)}`, title: label, ...kind }, mistake && "?"),
    placeOf(decision),
    chances[played],
  );
}

function drawChart(goTo) {
  const plot = html(
    "div",
    { id: "plot" },
    curve(),
    html("span", { id: "cursor" }),
    decisions.map(dot),
  );
  plot.append(
    ...[0, ceiling / 2, ceiling].map((y) =>
      placed(html("span", { class: "tick" }, `${Math.round(100 * y)}%`), 0, y),
    ),
  );
  plot.addEventListener("click", (event) => {
    if (event.target.closest("a")) return;
    const { left, width } = plot.getBoundingClientRect();
    goTo(coached[Math.max(0, Math.round(((event.clientX - left) / width) * (coached.length - 1)))]);
  });
  const ends = [`Turn ${coached[0].turn}`, coaching.won ? "Won" : "Not won"];
  return html(
    "div",
    { id: "chart" },
    plot,
    html(
      "p",
      { class: "axis" },
      ends.map((text) => html("span", {}, text)),
    ),
  );
}

function drawCoach(goTo) {
  const note = (...text) => html("p", { class: "note" }, text);
  if (coaching.note) return byId("coach").append(note(coaching.note));
  const round = game.frames[0].scene.goal ? ` round ${coaching.round}` : "";
  byId("coach-title").append(
    html("span", {}, " ", named(names[coaching.seat]), `’s chance of winning${round}`),
  );
  if (!decisions.length) return byId("coach").append(note("There was no choice to judge."));
  byId("coach").append(
    html(
      "div",
      { id: "coaching" },
      drawChart(goTo),
      html("div", { id: "decisions", tabindex: 0, role: "group", "aria-label": "Decisions" }),
    ),
  );
  byId("coach").append(note(coaching.remark));
  byId("mistake-key").hidden = !mistakes.length;
}

function verdict({ played, best, chances, labels, mistake, advice }) {
  const rows = Object.entries(chances)
    .sort((a, b) => b[1] - a[1])
    .map(([move, chance]) => {
      const [name, percent] = labels[move];
      const bar = html("span", { class: "bar" });
      bar.style.width = `${scaled(chance)}%`;
      const tag = move === played ? "played" : move === best && mistake && "best";
      const cells = [bar, percent, tag].map((cell) => html("td", {}, cell));
      return html("tr", { class: tag || "" }, html("th", { scope: "row" }, name), cells);
    });
  const heading = mistake ? "A mistake" : played === best ? "The best move" : "No clear mistake";
  return html(
    "div",
    { class: mistake ? "mistaken" : "" },
    html("h3", {}, heading),
    html("p", {}, advice),
    html("table", {}, rows),
  );
}

function choicesBeside(chosen) {
  const made = decisionsIn(chosen.turn);
  const links = made.map((each, place) =>
    html(
      "a",
      { href: `#${linkTo(each)}`, "aria-current": each === chosen },
      `Choice ${place + 1}${each.mistake ? " ?" : ""}`,
    ),
  );
  return made.length > 1 && html("p", { id: "choices" }, links);
}

function overview() {
  const links = mistakes.map((each) =>
    html("li", {}, html("a", { href: `#${linkTo(each)}` }, `Turn ${each.turn}`), `: ${each.told}`),
  );
  const found = mistakes.length ? counted(mistakes.length, "mistake") : "No clear mistake";
  const elsewhere = html(
    "p",
    {},
    html("a", { href: `#${coached[0].link}` }, `Go to round ${coaching.round}`),
  );
  return [
    html("h3", {}, `${found} in ${counted(decisions.length, "choice")}`),
    html("ul", {}, links),
    game.frames[0].scene.goal && elsewhere,
  ];
}

function markCoach(frame, decision) {
  if (!decisions.length) return;
  const place = coached.indexOf(frame);
  byId("cursor").hidden = place < 0;
  byId("cursor").style.left = `${across(place)}%`;
  const box = byId("decisions");
  const focused = box.contains(document.activeElement);
  replace(box, decision ? [choicesBeside(decision), verdict(decision)] : overview());
  if (focused) box.focus({ preventScroll: true }); // the link that had the focus is gone
}
