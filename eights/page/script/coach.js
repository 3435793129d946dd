// The chart of the coach's chances, and the decisions of the turn on show.

const coaching = game.coach;
const decisions = coaching.decisions ?? [];
const mistakes = decisions.filter((decision) => decision.mark); // doubtful choices too
const coached = frames.filter((frame) => frame.scene.round === coaching.round);

// The chart ends at the first of these chances that leaves room for all of it.
const everyChance = decisions.flatMap(({ chances }) => Object.values(chances));
const highest = Math.max(coaching.won ? 1 : coaching.deal, ...everyChance);
const ceiling = [0.2, 0.4, 0.6, 0.8].find((chance) => chance > highest) ?? 1;

// Places in the chart, in percent.
const scaled = (chance) => (100 * chance) / ceiling;
const across = (turns) => (100 * turns) / Math.max(1, coached.length - 1);
const point = (x, chance) => `${x},${100 - scaled(chance)}`;
const placed = (x, chance) => ({ left: `${x}%`, top: `${100 - scaled(chance)}%` });

const decisionsIn = (turn) => decisions.filter((decision) => decision.turn === turn);
const firstOf = (made) => made.find((decision) => decision.mark) ?? made[0];

// A turn opens at its first mistake, and each of its other decisions has a link of its own. In the
// chart they share the way to the next turn.
for (const each of decisions) {
  const made = decisionsIn(each.turn);
  const place = made.indexOf(each);
  each.link = `turn-${each.turn}${each === firstOf(made) ? "" : `-choice-${place + 1}`}`;
  each.x = across(each.turn - coached[0].turn + place / made.length);
}

const linkTo = ({ link }, text, more) => html("a", { href: `#${link}`, ...more }, text);

function curve() {
  const fall = ({ x, mark, best, played, chances }) =>
    `${point(x, chances[mark ? best : played])} ${point(x, chances[played])}`;
  const points = [point(0, coaching.deal), ...decisions.map(fall), point(100, +coaching.won)];
  const size = { width: "100%", height: "100%", viewBox: "0 0 100 100" };
  return svg(
    "svg",
    { ...size, preserveAspectRatio: "none", "aria-hidden": true },
    [0, 25, 50, 75, 100].map((y) => svg("path", { class: "grid", d: `M 0 ${y} h 100` })),
    svg("polygon", { class: "area", points: ["0,100", ...points, "100,100"] }),
    svg("polyline", { class: "line", points }),
    mistakes.map((each) => svg("polyline", { class: "fall", points: fall(each) })),
    svg("path", { id: "cursor" }),
  );
}

function dot(decision) {
  const { x, played, chances, mistake, mark, told } = decision;
  // Only mistakes are stops for the Tab key: the arrows reach every other turn.
  const kind = mark
    ? { class: mistake ? "dot mistake" : "dot mistake doubtful", "aria-label": told }
    : { class: "dot", tabindex: -1, "aria-hidden": true };
  return linkTo(decision, mark, { title: told, style: placed(x, chances[played]), ...kind });
}

function chart() {
  const ticks = [0, ceiling / 2, ceiling].map((y) =>
    html("span", { class: "tick", style: placed(0, y) }, `${Math.round(100 * y)}%`),
  );
  const onclick = ({ target, clientX }) => {
    const { left, width } = plot.getBoundingClientRect();
    const turns = Math.round(((clientX - left) / width) * (coached.length - 1));
    if (!target.closest("a")) go(frames.indexOf(coached[Math.max(0, turns)]));
  };
  const plot = html("div", { id: "plot", onclick }, curve(), decisions.map(dot), ticks);
  const ends = eachIn("span", [coaching.labels.start, coaching.labels.end]);
  const axis = html("p", { id: "axis", class: "row" }, ends);
  return html("div", { id: "chart", class: "faint" }, plot, axis);
}

function drawCoach() {
  const { labels, note, summary, remark } = coaching;
  byId("mistake-key").hidden = !mistakes.length;
  if (labels) byId("coach-title").append(span("faint", " ", labels.heading));
  if (decisions.length) {
    const box = { id: "decisions", tabindex: 0, role: "group", "aria-label": labels.decisions };
    byId("coach").append(html("div", { id: "coaching" }, chart(), html("div", box)));
  }
  byId("coach").append(html("p", { class: "note" }, note ?? (decisions.length ? remark : summary)));
}

function judged({ played, best, chances, labels, mistake, mark, verdict, told }) {
  const ranked = Object.keys(chances).sort((one, other) => chances[other] - chances[one]);
  const rows = ranked.map((move) => {
    const [name, percent] = labels[move];
    const tag = move === played ? "played" : move === best && mark && "best";
    const bar = html("div", { class: "bar", style: { width: `${scaled(chances[move])}%` } });
    const cells = eachIn("td", [bar, percent, coaching.labels[tag]]);
    return html("tr", { class: tag }, html("th", { scope: "row" }, name), cells);
  });
  const parts = [html("h3", {}, verdict), paragraph(mark && told), html("table", {}, rows)];
  return html("div", { class: mistake && "mistaken" }, parts);
}

function choicesBeside(chosen) {
  const links = decisionsIn(chosen.turn).map((each) =>
    linkTo(each, `${each.labels[each.played][0]} ${each.mark}`, {
      "aria-current": each === chosen,
    }),
  );
  return links.length > 1 && html("p", { id: "choices", class: "row" }, links);
}

const overview = ({ summary, labels }) => [
  html("h3", {}, summary),
  mistakes.map((each) => each.shown && linkTo(each, each.told, { class: "lesson" })),
  labels.round && linkTo(coached[0], labels.round),
];

function markCoach(frame, decision) {
  if (!decisions.length) return;
  const place = coached.indexOf(frame);
  byId("cursor").setAttribute("d", place < 0 ? "" : `M ${across(place)} -3.5 v 107`);
  const box = byId("decisions");
  const focused = box.contains(document.activeElement);
  replace(box, decision ? [choicesBeside(decision), judged(decision)] : overview(coaching));
  if (focused) box.focus({ preventScroll: true }); // the link that had the focus is gone
}
