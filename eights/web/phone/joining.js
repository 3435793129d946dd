// Taking a name. A tap on a name only fills the field, and the button beside it confirms.

let namesOffered = []; // only ever added to while the sheet is open, so that no button moves

const isJoining = () => isOpen("join") || isOpen("asking");
const closeUnlessJoining = () => isJoining() || sheet.close();

function followJoining(before) {
  if (room.me) return isJoining() && sheet.close();
  if (room.asked) return room.asked[1] !== before?.asked?.[1] && showAsking();
  const lostIt = before?.me || isOpen("asking");
  if (isOpen("join")) drawNames();
  else if (lostIt || (!before && !recall("watches"))) offerSeats();
}

function offerSeats() {
  if (room.asked) return showAsking();
  const field = html("input", { id: "name", class: "field", maxlength: 32, autocomplete: "off" });
  field.placeholder = field.ariaLabel = words.your_name;
  field.oninput = drawNames;
  field.onkeydown = ({ key }) => key === "Enter" && takeName();
  const confirm = button("", takeName, { id: "take-name", class: "main" });
  namesOffered = [];
  const content = [languagePicker(), field, confirm, html("div", { id: "names" })];
  openSheet("join", words.who_are_you, content, words.just_watch, () => remember("watches", "yes"));
  drawNames();
}

function nameChosen() {
  const typed = byId("name").value.trim();
  const alike = room.people.find(({ name }) => name.toLowerCase() === typed.toLowerCase());
  const { name = typed, state = "free", was_mine } = personNamed(typed) ?? alike ?? {};
  return { name, isFree: state === "free", was_mine };
}

function drawNames() {
  const { name: chosen, isFree, was_mine } = nameChosen();
  const label = isFree ? words.sit_down_as : was_mine ? words.take_seat_back : words.ask_for_seat;
  update("take-name", chosen ? withName(label, chosen) : words.sit_down);
  byId("take-name").setAttribute("aria-disabled", !chosen);
  namesOffered = [...new Set([...namesOffered, ...room.people.map(({ name }) => name)])];
  const buttons = namesOffered.map((name) => {
    const state = span("note", words.states[personNamed(name)?.state ?? "free"]);
    const pick = () => ((byId("name").value = shownName(name)), drawNames());
    const about = { "aria-label": shownName(name), "aria-pressed": name === chosen };
    return button([named(name), state], pick, { class: "row person", ...about });
  });
  update("names", buttons.length > 0 && paragraph(words.or_pick), buttons);
}

function takeName() {
  const { name, isFree, was_mine } = nameChosen();
  if (name) ask("sit", { name, ask: !isFree && !was_mine });
  else byId("name").focus();
}

function showAsking() {
  const [name, code] = room.asked;
  openSheet("asking", withName(words.asking, name), [
    paragraph(words.how_to_ask),
    html("p", { class: "code" }, code),
    button(words.stop_asking, () => ask("leave", {})),
  ]);
}
