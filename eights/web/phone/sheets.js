// What lies over the table: a notice for a moment, or a sheet until it is closed.

const [sheet, banners] = [byId("sheet"), byId("banners")];
const AFTER_A_SHEET = 700; // milliseconds within which a tap was still meant for the sheet

function notify(...lines) {
  replace(byId("notice"), lines.join(" "));
  byId("notice").hidden = false;
  after("notice", 5000, () => (byId("notice").hidden = true));
}

// A button of a sheet, which closes it before it acts.
function closing(label, act, more) {
  const onclick = () => {
    sheet.close();
    act?.();
  };
  return button(label, onclick, more);
}

function openSheet(kind, title, content, leave = words.close, onLeaving = null) {
  sheet.className = `panel ${kind}`;
  const heading = html("h2", { id: "sheet-title", tabindex: -1 }, title);
  const close = closing(leave, onLeaving, { id: "close" });
  replace(sheet, heading, content, banners, close); // outside it, the sheet would cover the banners
  if (!sheet.open) sheet.showModal();
  document.body.classList.add("covered");
  heading.focus();
}

function askToConfirm(title, lines, act) {
  const yes = closing(words.yes, act, { class: "main" });
  openSheet("confirm", title, [eachIn("p", lines), yes], words.cancel);
}

// The sheet opens at once, and is filled when the host has answered, unless another has come since.
async function fetchForSheet(kind, title, path, meanwhile = "…") {
  openSheet(kind, title, paragraph(meanwhile));
  const reply = await ask(path);
  if (!reply && isOpen(kind)) sheet.close();
  return isOpen(kind) && reply;
}

const table = (caption, rows) =>
  html("table", {}, html("caption", { class: "note" }, caption), rows);
const list = (items) => html("ul", {}, eachIn("li", items));
const isOpen = (kind) => sheet.open && sheet.classList.contains(kind);

sheet.addEventListener("close", () => {
  if (!sheet.open) byId("board").append(banners);
  after("cover", AFTER_A_SHEET, () => document.body.classList.toggle("covered", sheet.open));
});
addEventListener("pointerdown", () => {
  if (document.body.matches(".covered") && !sheet.open) blink(byId("actions"));
});
sheet.addEventListener("click", ({ target, clientX: x, clientY: y }) => {
  const { left, right, top, bottom } = sheet.getBoundingClientRect();
  if (target === sheet && (x < left || x > right || y < top || y > bottom)) sheet.close();
});

function showRules() {
  const rule = ({ text, cards }) => [text, paragraph(Object.keys(cards).map(face))];
  openSheet("rules", words.rules, list(game.rules.map(rule)));
}

function showMoves() {
  const turns = turnsTold().filter((sentences) => sentences.length);
  const lines = turns.reverse().map((sentences) => sentences.map(sentenceOf));
  openSheet("moves", words.moves_of_round, list(lines));
}

function showScores() {
  const { places, round, goal } = game.step.scene;
  const ranked = [...places].sort((one, other) => other.score - one.score);
  const rows = ranked.map(({ name, score }) =>
    html("tr", {}, eachIn("td", [named(name), html("progress", { value: score / goal }), score])),
  );
  const scores = table(withNumber(words.match_goes_to, goal), rows);
  openSheet("scores", withNumber(words.round, round), scores);
}

function showHint([advice, ...figures]) {
  const more = html("details", {}, html("summary", {}, words.figures), eachIn("p", figures));
  openSheet("hint", words.hint_title, [paragraph(advice), more]);
}

function showMore() {
  const toggle = (label, checked, onchange) =>
    html("label", { class: "row" }, html("input", { type: "checkbox", checked, onchange }), label);
  const remind = ({ target }) => wish("remind", "", 0, target.checked);
  const notices = room.notices.map(([, text]) => text);
  openSheet("more", words.more, [
    languagePicker(),
    toggle(words.sounds, sounds, switchSounds),
    game.you && game.has_call && toggle(words.remind_me, isReminded(), remind),
    seatActions(),
    isPlaying(game.step.scene) && button(words.resign, confirmResigning, { class: "grave" }),
    notices.length > 0 && [html("h3", {}, words.seats), list(notices)],
  ]);
}

function confirmResigning() {
  const { places, you } = latestOf(game);
  const yes = closing(words.yes_resign, () => send("resign"), { class: "grave" });
  const content = [paragraph(places[you].if_resigning), yes];
  openSheet("resign", words.really_resign, content, words.play_on);
}

async function showCoach({ id }) {
  const title = words.coach_title;
  const coaching = await fetchForSheet("coach", title, `coach?game=${id}`, words.coach_at_work);
  if (!coaching) return;
  const { outcome, remark, summary, decisions } = coaching;
  const rows = decisions.map(({ turn, played, chances, labels, mark }) => {
    const [move, percent] = labels[played];
    const bar = html("progress", { value: chances[played] });
    const cells = [withNumber(words.turn, turn), `${move} ${mark}`, bar, percent];
    return html("tr", { class: mark && "grave" }, eachIn("td", cells));
  });
  openSheet("coach", title, [
    paragraph(html("b", {}, outcome), " ", remark),
    html("h3", {}, summary),
    decisions.map(({ shown, told }) => shown && paragraph(told)),
    rows.length > 0 && table(words.coach_chances, rows),
  ]);
}

function showRecord({ id, fingerprint }) {
  const audit = ["eights audit", `--file game-${id}.json`, "--expect", fingerprint];
  openSheet("record", words.record_title, [
    html("a", { href: `replay?game=${id}`, target: "_blank" }, words.open_replay),
    html("a", { href: `export?game=${id}`, download: "" }, words.save_export),
    paragraph(words.audit_proves),
    html("code", {}, ...eachIn("span", audit).map((part, n) => [n > 0 && " ", part])),
    paragraph(words.audit_cannot_prove),
  ]);
}
