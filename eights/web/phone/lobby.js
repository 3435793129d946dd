// Between games: who is there, and the choice of the next game. Everybody sees the same choice.

let inLobby = false; // by the person's wish. With no game on the table, everybody is.
let form = null; // all that can be chosen, as the host gave it for `form.options`
let playersListed = []; // only ever added to while the lobby is open, so that no row moves

function openLobby() {
  game.asked = true; // its end has been seen, so the next deal need not wait
  noteEndAsSeen();
  showLobby(true);
}

function showLobby(wanted) {
  inLobby = wanted && !room.running;
  const shown = inLobby || !room.table;
  document.body.classList.toggle("in-lobby", shown);
  if (!shown) return (playersListed = []);
  document.title = words.title;
  keepingFocus(drawLobby);
  fetchForm();
}

async function fetchForm() {
  const options = JSON.stringify([room.choice.options, room.choice.counts, room.choice.bots]);
  if (form?.options === options) return;
  const wanted = (form = { ...form, options });
  Object.assign(wanted, (await ask("form")) ?? { options: null });
  if (form !== wanted || !room.choice) return;
  keepingFocus(drawLobby);
  if (isOpen("questions")) drawQuestions();
}

// It shows the host's value, and so goes back to that if the host refuses another.
function picker(id, label, answers, value, choose) {
  const known = answers.some(([, each]) => each === value) ? answers : [[value, value], ...answers];
  const place = known.findIndex(([, each]) => each === value);
  const options = known.map(([text], n) => html("option", { selected: n === place }, text));
  const onchange = async ({ target }) => {
    if (!(await choose(known[target.selectedIndex][1]))) target.selectedIndex = place;
  };
  const select = html("select", { id, class: "field", disabled: !room.me, onchange }, options);
  return html("label", { class: "picker column" }, span("note", label), select);
}

function drawLobby() {
  const { rules, bot, bots, counts, advice } = room.choice;
  const names = [...new Set([...(form?.sets ?? []), rules])];
  const sets = names.map((name) => [translated(name, words.rule_sets), name]);
  const numbers = counts.map((count) => [count, count]);
  const kinds = Object.entries(form?.bots ?? {}).map(([name, label]) => [label, name]);
  update("lobby-tools", [
    room.table > 0 && button(words.back_to_table, () => showLobby(false)),
    button(words.games, () => showGames()),
    room.me && leaveButton(),
  ]);
  update("lobby-choice", [
    picker("sets", words.rules, sets, rules, (name) => wish("rules", name)),
    button(words.change_rules, showQuestions, { class: "field" }),
    picker("kinds", words.bots, kinds, bot, (name) => wish("bots", name, room.choice.bots)),
    picker("counts", words.how_many, numbers, bots, (count) => wish("bots", "", count)),
  ]);
  playersListed = [...new Set([...playersListed, ...room.people.map(({ name }) => name)])];
  update("players", playersListed.map(playerRow));
  update("lobby-notices", ...room.notices.map(([, text, grave]) => grave && paragraph(text)));
  update("lobby-news", room.asks.length ? askButton(room.asks[0]) : newsInLobby(advice));
  const sendDeal = () => wish("deal", "", room.table);
  const deal = () => once(() => askingIfGone(sendDeal));
  const [label, act] = room.me ? [words.deal_next, deal] : [words.sit_down, offerSeats];
  update("lobby-deal", button(label, act, { class: "field main" }));
}

// Nobody without a phone at the table is dealt in unnoticed.
function askingIfGone(deal) {
  const gone = room.people.filter(({ plays, state }) => plays && state !== "here");
  if (!gone.length) return deal();
  const lines = gone.map(({ name }) => withName(words.gone_but_plays, name));
  askToConfirm(words.deal_anyway, lines, deal);
}

function newsInLobby(advice) {
  if (!room.me) return paragraph(words.watching);
  const { id, mine } = room.aside.at(-1) ?? {};
  if (advice || !id) return paragraph(advice);
  return [paragraph(withNumber(words.is_aside, id)), mine && takeUpButton(id)];
}

const takeUpButton = (id) =>
  button(words.take_up, () => wish("take up", "", id), { "data-id": id });

function playerRow(name, place) {
  const { plays = false, state = "left" } = personNamed(name) ?? {};
  const box = html("input", { type: "checkbox", id: `player-${place}`, checked: plays });
  box.disabled = !room.me || state === "left";
  box.onclick = () => (wish("player", name, 0, !plays), false); // the host's answer ticks it
  const note = span(`note ${state}`, name === room.me ? words.you : words.states[state]);
  return html("label", { class: "row person" }, box, named(name), note);
}

function showQuestions() {
  openSheet("questions", words.rules, html("div", { id: "questions" }), words.done);
  drawQuestions();
}

function drawQuestions() {
  const pickers = (form.questions ?? []).map(({ key, label, answers, value }) =>
    picker(`question-${key}`, label, answers, value, (answer) => wish("question", key, 0, answer)),
  );
  keepingFocus(() => update("questions", pickers));
}
