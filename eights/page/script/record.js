// The transcript and the events, beside the table.

const transcriptTurns = [...byId("transcript").querySelectorAll("pre")];
let roundOnShow = null;

// A line of the menu breaks between its entries, and not between "(a)" and its card.
function joinEntries(turn) {
  const parts = turn.textContent.split(/(\([a-z]+\) \w+)/);
  replace(
    turn,
    parts.map((part, place) => (place % 2 ? html("span", {}, part) : part)),
  );
}

function markTranscript(index) {
  const box = byId("transcript");
  const turn = transcriptTurns[index];
  if (turn.parentNode !== roundOnShow) {
    roundOnShow = turn.parentNode;
    for (const round of box.children) round.hidden = round !== roundOnShow;
    for (const each of roundOnShow.children) joinEntries(each);
  }
  box.querySelector("[aria-current]")?.removeAttribute("aria-current");
  turn.setAttribute("aria-current", true);
  // Not scrollIntoView, which would move the whole page as well.
  box.scrollTop = turn.offsetTop - Math.max(0, (box.clientHeight - turn.offsetHeight) / 2);
}

function valueText(value) {
  if (value === null) return "none";
  if (Array.isArray(value)) return value.join(" ");
  if (typeof value !== "object") return String(value);
  const chosen = Object.entries(value).filter(([, each]) => each !== null && each !== false);
  return chosen.map(([name, each]) => `${name}=${each}`).join(" ");
}

function eventLine({ type, ...fields }, seq, isShown) {
  const values = Object.entries(fields).map(([name, value]) => {
    const hidden = name === game.secrets[type] && (value === null || !isShown(fields.seat));
    return [
      " ",
      html("i", {}, name),
      " ",
      hidden ? html("em", {}, "hidden") : html("bdi", {}, valueText(value)),
    ];
  });
  return html(
    "li",
    {},
    html("span", { class: "seq" }, `${seq} `),
    html("span", {}, html("b", {}, type), values),
  );
}

function listEvents(frame, isShown) {
  const lines = frame.events?.map((event, place) => eventLine(event, frame.seq + place, isShown));
  replace(byId("events"), lines ?? html("li", { class: "none" }, "Nothing has happened yet."));
  byId("events").scrollTop = byId("events").scrollHeight; // the move, rather than the deal before it
}
