// Draws the step on show, with all that the person may do in it.

const DOUBLE_TAP = 450; // a second tap within this is not meant for the next move

let chosen = null; // the card that is lifted, and not yet played
let remark = ""; // why the card that was tapped cannot be played
let answers = Promise.resolve(); // those that are on their way to the host
let onStep = null;

const pause = (milliseconds) => new Promise((done) => setTimeout(done, milliseconds));
const offerNow = () => (game.coming.length ? null : game.step.scene.offer);

async function once(act) {
  if (byId("turn").getAttribute("aria-busy") === "true") return;
  byId("turn").setAttribute("aria-busy", true);
  await Promise.all([act(), pause(DOUBLE_TAP)]);
  byId("turn").setAttribute("aria-busy", false);
}

const send = (what, move) => ask("answer", { game: game.id, seq: game.step.seq, do: what, move });

// An answer names the last event that the person has seen, so it waits for the step of the answer
// before it. That way a call and a move are both taken, however quickly they follow each other.
function sendInOrder(what, move) {
  return (answers = answers.then(async () => {
    if (what === "call" && offerNow()?.called) return;
    const shown = new Promise((done) => (onStep = done));
    if (await send(what, move)) await Promise.race([shown, pause(SILENCE)]);
  }));
}

const answer = (what, move) => once(() => sendInOrder(what, move));

async function hint() {
  notify(words.thinking);
  const given = await answers.then(() => send("hint"));
  if (!given) return;
  byId("notice").hidden = true;
  openSheet("hint", words.hint, eachIn("p", given.lines));
  if (offerNow()?.cards.includes(given.move)) choose(given.move);
}

function rematch() {
  if (next) return begin(next);
  game.asked = true;
  return send("rematch");
}

function choose(card) {
  [chosen, remark] = [card, ""];
  drawTurn();
}

function tap(card) {
  const offer = offerNow();
  if (!offer || offer.suits.length) return;
  if (card === chosen) return answer("move", card);
  choose(offer.cards.includes(card) ? card : null);
  remark = offer.refusals[card] ?? "";
  drawTurn();
}

function makeHandTappable() {
  for (const slot of document.querySelectorAll("#near .slot:has(.face)")) {
    const { card } = slot.firstChild.dataset;
    const about = { class: slot.className, id: `card-${card}` };
    slot.replaceWith(button(slot.firstChild, () => tap(card), about));
  }
}

function markHand(offer) {
  for (const slot of document.querySelectorAll("#near button")) {
    const { card } = slot.firstChild.dataset;
    slot.classList.toggle("played", card === chosen);
    slot.classList.toggle("unfit", Boolean(offer?.refusals[card]));
    slot.setAttribute("aria-pressed", card === chosen);
  }
}

function movesOf(offer) {
  const move = (label, what, more) => button(label, () => answer("move", what), more);
  const calling = { id: "call", "aria-pressed": offer.called };
  const suits = offer.suits.map((suit) =>
    move([suitIcon(suit), words.suits[suit]], suit, { id: `name-${suit}`, class: "names-suit" }),
  );
  const label = offer.called ? words.called : words.call;
  const call = offer.may_call && button(label, () => sendInOrder("call"), calling);
  if (suits.length) return [call, suits];
  const [other, fits] = [offer.draw_or_pass, offer.cards.length > 0];
  const play = chosen && say(words.play_card, { text: faces[chosen].short });
  return [
    call,
    other && move(words.moves[other], other, { id: other, class: fits ? "" : "main" }),
    play && move(play, chosen, { id: "play", class: "main" }),
    !play && fits && html("button", { disabled: "" }, words.tap_a_card),
  ];
}

const hasWon = ({ you, ending }) => you !== null && you === ending?.winner;

const newsOf = (rematch) =>
  latestOf(rematch).offer ? words.your_turn_in_rematch : words.rematch_dealt;

function endingOf({ title, final }) {
  const headline = next ? newsOf(next) : named(title);
  const text = [html("b", {}, headline), final && html("small", {}, game.tally)];
  const main = (label, act, id) => button(label, () => once(act), { id, class: "main" });
  if (!final) return [text, main(words.next_round, stepOn, "next-round")];
  if (!game.you) return [text];
  return [
    text,
    button(words.coach, showCoach, { id: "coach" }),
    button(words.save, showRecord, { id: "record" }),
    main(next ? words.join_rematch : words.rematch, rematch, "rematch"),
  ];
}

function othersTurn({ places, on_turn, you }) {
  if (on_turn === null || on_turn === you) return "…";
  const { name, bot } = places[on_turn];
  return say(bot ? words.bot_is_playing : waitingFor(name), { name: named(name) });
}

function toolsOf({ places, you, ending }, offer) {
  const plays = you !== null && !places[you].resigned && !ending?.final;
  const tool = (id, label, act, usable) => button(label, act, { id, "aria-disabled": !usable });
  const alone = places.filter((place) => !place.bot).length === 1;
  return [
    !game.you && tool("sit", words.sit_down, offerSeats, true),
    plays && alone && tool("undo", words.undo, () => offer && answer("undo"), offer?.may_undo),
    plays && tool("hint", words.hint, () => offer && once(hint), offer),
    tool("rules", words.rules, showRules, true),
    plays && tool("resign", words.resign, confirmResigning, true),
  ];
}

function drawTurn() {
  const { scene } = game.step;
  const [offer, focus] = [offerNow(), document.activeElement.id];
  let [text, ...actions] = [[othersTurn(scene)]];
  if (scene.ending) [text, ...actions] = endingOf(scene.ending);
  if (offer) {
    text = remark || say(words.prompt, { text: offer.prompt });
    actions = movesOf(offer);
  }
  document.body.classList.toggle("your-turn", Boolean(offer));
  document.body.classList.toggle("you-won", hasWon(scene));
  document.body.classList.toggle("awaited", Boolean(next && latestOf(next).offer));
  replace(byId("prompt"), text);
  replace(byId("actions"), actions);
  replace(byId("tools"), toolsOf(scene, offer));
  markHand(offer);
  fitTable();
  if (focus) byId(focus)?.focus({ preventScroll: true });
}

function drawStep() {
  const { scene, seat, drawn, skipped } = game.step;
  const focus = document.activeElement.id;
  outline = outlineNow();
  drawTable(scene, scene.you ?? 0, { mover: seat, drawn, skipped, noteOn });
  if (game.you) makeHandTappable();
  if (hasWon(scene)) byId("stock").before(html("p", { id: "cheer" }, scene.ending.title));
  const told = game.told.map(sentenceOf);
  const warnings = scene.stock_is_low ? scene.warnings : [];
  replace(byId("caption"), told, html("em", {}, warnings.join(" ")));
  drawTurn();
  if (focus) byId(focus)?.focus({ preventScroll: true });
}

byId("board").addEventListener("click", ({ target }) => {
  if (game && !target.closest("button")) choose(null);
});
addEventListener("keydown", ({ key }) => key === "Escape" && game && choose(null));
