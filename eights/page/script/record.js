// The game that the page holds, and its transcript and events beside the table.

const game = JSON.parse(byId("game").textContent);
const { frames } = game;
Object.assign(faces, game.faces);

// Each scene comes as what differs from the one before.
frames.forEach((frame, index) => {
  const before = frames[index - 1]?.scene;
  const places = frame.scene.places.map((place, seat) => ({ ...before?.places[seat], ...place }));
  frame.scene = { ...before, ...frame.scene, places };
});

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

function listEvents({ seq, events }, isShown) {
  const lines = events?.map(({ type, ...fields }, place) => {
    const values = Object.entries(fields).map(([name, value]) => {
      const hidden = name === game.secrets[type] && (value === null || !isShown(fields.seat));
      return [` ${name} `, hidden ? html("em", {}, words.hidden) : named(valueText(value))];
    });
    return html("p", { role: "listitem", "data-number": seq + place }, html("b", {}, type), values);
  });
  replace(byId("events"), lines ?? html("p", { "data-number": "" }, words.no_events));
  byId("events").scrollTop = byId("events").scrollHeight; // the move, not the deal before it
}
