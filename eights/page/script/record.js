// The transcript and the events, beside the table.

const transcriptTurns = [...byId("transcript").querySelectorAll("pre")];

function markTranscript(index) {
  const box = byId("transcript");
  const turn = transcriptTurns[index];
  for (const round of box.children) round.hidden = round !== turn.parentNode;
  box.querySelector("[aria-current]")?.removeAttribute("aria-current");
  turn.setAttribute("aria-current", true);
  // Not scrollIntoView, which would move the whole page as well.
  box.scrollTop = turn.offsetTop - Math.max(0, (box.clientHeight - turn.offsetHeight) / 2);
}

function valueText(value) {
  if (Array.isArray(value)) return value.join(" ");
  if (value === null || typeof value !== "object") return String(value);
  const chosen = Object.entries(value).filter(([, each]) => each !== null && each !== false);
  return chosen.map(([name, each]) => `${name}=${each}`).join(" ");
}

function eventLine({ type, ...fields }, seq, isShown) {
  const values = Object.entries(fields).map(([name, value]) => {
    const hidden = name === game.secrets[type] && (value === null || !isShown(fields.seat));
    const shown = hidden ? html("em", {}, words.hidden) : named(valueText(value));
    return [" ", html("i", {}, name), " ", shown];
  });
  const number = html("span", { class: "seq" }, `${seq} `);
  return html("li", {}, number, html("span", {}, html("b", {}, type), values));
}

function listEvents(frame, isShown) {
  const lines = frame.events?.map((event, place) => eventLine(event, frame.seq + place, isShown));
  replace(byId("events"), lines ?? html("li", { class: "none" }, words.no_events));
  byId("events").scrollTop = byId("events").scrollHeight; // the move, not the deal before it
}
