// The room's people, as the table shows them: who has gone, stand-ins, and requests for a seat.

let room = null; // as the host last told it

function receive(message) {
  const { steps, earlier, faces, game: id, rules, has_call, fingerprint, ...about } = message;
  const before = room;
  room = about;
  showLobby(inLobby);
  if (room.table) followGame(message);
  else if (before?.table) closeUnlessJoining();
  if (next && !room.table) openLobby(); // the game that it waited to join was set aside
  tellNotices(before);
  followJoining(before);
  showMissedEnd();
}

// A seat that changed hands is told even to a browser that was away at the time.
function tellNotices(before) {
  const heard = Number(recall("heard") ?? 0);
  const news = room.notices.filter(([number, , grave]) => number > heard && (before || grave));
  const worthTelling = news.filter(([, , grave], place) => grave || place === news.length - 1);
  if (news.length) notify(...worthTelling.slice(-3).map(([, text]) => text));
  if (!document.hidden) remember("heard", room.notices.at(-1)?.[0] ?? 0);
}

const wish = (what, name, number, value) => ask("wish", { do: what, name, number, value });
const isSame = (name, other) => shownName(name) === shownName(other);
const personNamed = (name) => room.people.find((person) => isSame(person.name, name));

// A button that explains what it does, and does it on a second tap.
const askingFirst = (label, about, act) =>
  button(label, ({ currentTarget }) => askToConfirm(currentTarget.textContent, [about], act));

function standInButton(name) {
  const label = name === room.me ? words.stand_in_for_me : withName(words.stand_in_for, name);
  return askingFirst(label, words.about_stand_in, () => wish("stand in", name, room.table));
}

const leaveButton = () => askingFirst(words.leave, words.about_leaving, () => ask("leave", {}));

function askButton({ name, code }) {
  const title = () => withName(words.somebody_asks, name);
  const open = () => {
    const mayAllow = room.asks.some((each) => each.code === code && each.may_allow);
    openSheet("ask", title(), [
      html("p", { class: "code" }, code),
      paragraph(withName(mayAllow ? words.about_ask : words.only_host_allows, name)),
      mayAllow && closing(words.allow, () => wish("allow", name, code), { class: "main" }),
      closing(words.turn_down, () => wish("turn down", name, code), { class: "grave" }),
    ]);
  };
  return button(title(), open, { class: "due", "data-code": code });
}

// For the sheet with all that is seldom needed.
function seatActions() {
  const setAside = () => wish("set aside", "", room.table);
  return [
    room.asks.map(askButton),
    room.people.map(({ name, may_stand_in }) => may_stand_in && standInButton(name)),
    button(words.games, () => showGames()),
    room.may_set_aside && askingFirst(words.set_aside, words.about_aside, setAside),
    room.me && leaveButton(),
  ];
}

function comeBackButton() {
  const comeBack = () => once(() => wish("come back", "", game.id));
  return button(words.come_back, comeBack, { id: "come-back", class: "main" });
}

function watchersActions() {
  const playsNext = personNamed(room.me)?.plays;
  return [
    html("p", { id: "watching" }, playsNext ? words.watching_until_next : words.watching),
    !room.me && button(words.sit_down, offerSeats, { id: "sit" }),
  ];
}

// What stands beside a person's name.
function noteOn({ name, stand_in }) {
  if (stand_in) return words.stand_in;
  if (isSame(name, game.you)) return words.you;
  const { name: known, state = "left" } = personNamed(name) ?? {};
  return state === "here" ? room.reminded.includes(known) && words.reminded : words.states[state];
}

// The prompt while another person is on turn, with what can be done about their absence.
function waitingFor({ name, stand_in }) {
  const { places } = latestOf(game);
  const person = personNamed(name);
  let sentence = room.awaited.includes(person?.name) ? words.waiting_at_end : words.waiting;
  if (person?.state !== "here") sentence = words.waiting_for_gone;
  if (person?.state === "free") sentence = words.waiting_to_sit;
  if (stand_in) sentence = words.bot_plays_for;
  if (places.every((each) => each.bot || each.stand_in || each.resigned))
    sentence = words.play_waits;
  const [request] = room.asks;
  const help = request ? askButton(request) : person?.may_stand_in && standInButton(person.name);
  return span("row news", html("span", {}, withName(sentence, name)), help);
}
