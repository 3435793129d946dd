// The sheets that lie over the table: the seats, the rules, the coach and the proof.

const [sheet, banners] = [byId("sheet"), byId("banners")];

function button(label, act, attributes = {}) {
  const node = html("button", attributes, label);
  node.addEventListener("click", act);
  return node;
}

const paragraph = (...text) => html("p", {}, text);

function openSheet(kind, title, content, leave = "Close") {
  sheet.className = kind;
  const heading = html("h2", { id: "sheet-title", tabindex: -1 }, title);
  replace(
    sheet,
    heading,
    content,
    banners, // or they would lie beneath it
    button(leave, () => sheet.close()),
  );
  if (!sheet.open) sheet.showModal();
  heading.focus();
}

const isOpen = (kind) => sheet.open && sheet.className === kind;

sheet.addEventListener("close", () => sheet.open || byId("board").append(banners));
sheet.addEventListener("click", ({ target, clientX: x, clientY: y }) => {
  const { left, right, top, bottom } = sheet.getBoundingClientRect();
  if (target === sheet && (x < left || x > right || y < top || y > bottom)) sheet.close();
});

function offerSeats() {
  const seats = room.free.map((name) =>
    button(named(name), () => ask("sit", { name }), { class: "main" }),
  );
  const about = seats.length
    ? "Pick your name. That seat then belongs to this browser."
    : "Every seat is taken. If one is yours, the host can free it.";
  openSheet("seats", "Who are you?", [paragraph(about), seats], "Just watch");
}

function showRules() {
  const list = (lines) =>
    html(
      "ul",
      {},
      lines.map((line) => html("li", {}, line)),
    );
  const notices = room.notices.map(([, text]) => text);
  openSheet("rules", "The rules", [
    list(game.rules),
    notices.length > 0 && [html("h3", {}, "The seats"), list(notices)],
  ]);
}

function confirmResigning() {
  const { places, you } = latestOf(game);
  const resign = () => {
    sheet.close();
    send("resign");
  };
  const content = [
    paragraph(places[you].if_resigning),
    button("Yes, resign", resign, { class: "grave" }),
  ];
  openSheet("resign", "Resign?", content, "Play on");
}

function showHint({ lines }) {
  openSheet(
    "hint",
    "What now?",
    lines.map((line) => paragraph(line)),
  );
}

async function showCoach() {
  const title = "Was it the play, or the cards?";
  openSheet("coach", title, paragraph("The coach is going through your choices…"));
  const coaching = await ask(`coach?game=${game.id}`);
  if (!isOpen("coach")) return;
  if (!coaching) return sheet.close();
  const { outcome, remark, decisions } = coaching;
  const mistakes = decisions.filter((each) => each.mistake);
  const found = mistakes.length ? counted(mistakes.length, "mistake") : "No clear mistake";
  openSheet("coach", title, [
    paragraph(html("b", {}, outcome), " ", remark),
    decisions.length > 0 && [
      html("h3", {}, `${found} in ${counted(decisions.length, "choice")}`),
      mistakes.map(({ turn, told, reason }) => paragraph(`Turn ${turn}: ${told} `, reason)),
      html("table", {}, [
        html("caption", {}, "Your chance of winning after each choice"),
        decisions.map(rowOf),
      ]),
    ],
  ]);
}

function rowOf({ turn, played, chances, labels, mistake }) {
  const [move, percent] = labels[played];
  const bar = html("span", { class: "bar" });
  bar.style.width = `${100 * chances[played]}%`;
  const cells = [`Turn ${turn}`, mistake ? `${move} ?` : move, bar, percent];
  return html(
    "tr",
    { class: mistake ? "grave" : "" },
    cells.map((cell) => html("td", {}, cell)),
  );
}

function showRecord() {
  const download = (path, label) =>
    html("a", { href: `${path}?game=${game.id}`, download: "" }, label);
  const audit = `eights audit --file game-${game.id}.json --expect ${game.fingerprint}`;
  openSheet("record", "Keep it, and check it", [
    download("replay", "Save the replay page"),
    download("export", "Save the export"),
    paragraph(
      "This browser has kept the fingerprint of the deal. With the export, this command proves " +
        "that the host changed nothing since, and that every move kept the rules:",
    ),
    html(
      "code",
      {},
      audit.split(" ").map((word, n) => [n > 0 && " ", html("span", {}, word)]),
    ),
    paragraph("It cannot prove that nobody looked: a host who reads the store can see the cards."),
  ]);
}
