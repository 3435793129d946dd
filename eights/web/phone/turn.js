// Draws the step on show, with all that the person may do in it.

const SENTENCES_SHOWN = 4;

const hasWon = ({ you, ending }) => you !== null && you === ending?.winner;
const isPlaying = ({ you, places, ending }) =>
  you !== null && !places[you].resigned && !ending?.final;
const isReminded = () => room.reminded.includes(game.you);
const callIsDue = () => offerNow() && isReminded() && game.step.call_is_due;

// Not `disabled`, which would drop the keyboard's focus, and a tap's chance of being told why.
const control = (id, label, act, usable, more) =>
  button(label, act, { id, "aria-disabled": !usable, ...more });

// What has not changed stays: a new button loses a tap under way, and a new text is read out.
function update(id, ...children) {
  const draft = fill(byId(id).cloneNode(), {}, children);
  if (!draft.isEqualNode(byId(id))) replace(byId(id), ...draft.childNodes);
}

function makeCardsTappable() {
  for (const slot of document.querySelectorAll("#near .slot")) {
    let id = `card-${slot.firstChild.dataset.card}`;
    while (byId(id)) id += "-again"; // two packs hold each card twice
    slot.replaceWith(button(slot.firstChild, () => tapCard(id), { id, class: slot.className }));
  }
  const stock = document.querySelector("#stock .stack");
  const about = { id: "stockpile", class: "stack", "aria-label": words.draw_from_stockpile };
  stock.replaceWith(button([...stock.children], () => makeMove("draw"), about));
}

function markCards(offer) {
  for (const slot of document.querySelectorAll("#near button")) {
    const card = cardIn(slot.id);
    const fits = !refusalOf(card);
    const label = say(fits ? words.card_fits : words.card_does_not_fit, { text: cardName(card) });
    slot.classList.toggle("played", slot.id === lifted);
    slot.classList.toggle("unfit", Boolean(offer) && !fits);
    slot.setAttribute("aria-pressed", slot.id === lifted);
    slot.setAttribute("aria-label", offer ? label.join("") : cardName(card));
  }
}

// Each button keeps its place for the whole round, whether it can be used or not.
function movesOf(offer) {
  const calling = { "aria-pressed": Boolean(offer?.called), class: callIsDue() ? "due" : "" };
  const callLabel = offer?.called ? words.called : words.call;
  const theCall = game.has_call && control("call", callLabel, call, offer, calling);
  const nameSuit = (suit) =>
    control(`name-${suit}`, [suitIcon(suit), words.suits[suit]], () => makeMove(suit), true);
  if (offer?.suits.length) return [theCall, offer.suits.map(nameSuit)];
  const other = offer?.draw_or_pass ?? "draw";
  const mainIf = (holds) => ({ class: holds ? "main" : "" });
  const card = offer && cardIn(lifted);
  const playLabel = card ? say(words.play_card, { text: faces[card].short }) : words.play_it;
  const onlyMove = mainIf(offer?.cards.length === 0);
  return [
    theCall,
    control(other, words.moves[other], () => makeMove(other), offer?.draw_or_pass, onlyMove),
    control("play", playLabel, play, card, mainIf(card)),
  ];
}

function endingsOf({ final }) {
  const main = (id, label, act) => button(label, () => goOn(act), { id, class: "main" });
  if (!final) return main("next-round", words.next_round, nextRound);
  const again = () => (next ? rematch() : askingIfGone(rematch));
  return [
    button(words.coach, () => showCoach(game), { id: "coach" }),
    button(words.save, () => showRecord(game), { id: "record" }),
    (!next || playsBoth()) && main("rematch", next ? words.join_next : words.rematch, again),
  ];
}

function actionsOf(scene, offer) {
  if (!game.you) return watchersActions();
  if (scene.ending) return endingsOf(scene.ending);
  if (latestOf(game).places[scene.you].stand_in) return comeBackButton();
  return isPlaying(scene) && movesOf(offer);
}

const newsOf = (other) => (latestOf(other).offer ? words.your_turn_in_next : words.next_has_begun);

function promptOf({ places, on_turn, you, ending }, offer) {
  if (isCutOff() && !ending) return words.waiting_for_host;
  if (callIsDue() && (lifted || !remark)) return html("b", {}, words.call_now);
  if (remark) return remark;
  if (offer) return say(words.prompt, { text: offer.prompt });
  const tally = ending?.final && html("small", {}, game.tally);
  if (ending) return [html("b", {}, playsBoth() ? newsOf(next) : named(ending.title)), tally];
  if (on_turn === null || (on_turn === you && !places[you].stand_in)) return "…";
  const { name, bot } = places[on_turn];
  return bot ? withName(words.bot_is_playing, name) : waitingFor(places[on_turn]);
}

function toolsOf(scene, offer) {
  const alone = scene.places.filter((place) => !place.bot).length === 1;
  const asked = room.asks.length ? "due" : "";
  return [
    !room.running && control("to-lobby", words.next_game, openLobby, true),
    isPlaying(scene) && alone && control("undo", words.undo, undo, offer),
    isPlaying(scene) && control("hint", words.hint, hint, offer),
    control("rules", words.rules, showRules, true),
    control("more", "⋯", showMore, true, { "aria-label": words.more, class: asked }),
  ];
}

// If the control that had the focus is gone, the likeliest next one gets it.
function keepingFocus(draw) {
  const before = document.activeElement;
  const wasACard = before.matches("#near *");
  draw();
  if (before.isConnected) return;
  const heirs = ["[id^=name-]", wasACard && "#near button", "#actions button:not(#call)"];
  const found = heirs.map((heir) => heir && document.querySelector(heir));
  (byId(before.id) ?? found.find(Boolean))?.focus({ preventScroll: true });
}

function drawTurn() {
  const [{ scene }, offer] = [game.step, offerNow()];
  document.body.classList.toggle("your-turn", Boolean(offer));
  const isAwaited = offer || (next && latestOf(next).offer);
  byId("turn").classList.toggle("light", Boolean(isAwaited) || hasWon(scene));
  markCards(offer);
  keepingFocus(() => {
    update("prompt", promptOf(scene, offer));
    update("actions", actionsOf(scene, offer));
    update("tools", toolsOf(scene, offer));
  });
}

// What befell the person stays on top, until they have made their next move.
function drawCaption({ stock_is_low, warnings }) {
  const { alert } = game;
  const told = turnsTold().flat().slice(-SENTENCES_SHOWN);
  const others = told.filter(({ whole }) => whole !== alert?.whole).map(sentenceOf);
  const warning = stock_is_low && span("alert", warnings.at(-1));
  const latest = html("div", { class: "column" }, paragraph(others, warning));
  update("caption", alert && sentenceOf(alert), latest);
}

function drawStep() {
  const { scene, seat, drawn, skipped } = game.step;
  const scrolled = document.querySelector("#near .fan")?.scrollTop;
  outline = outlineNow();
  keepingFocus(() => {
    drawTable(scene, scene.you ?? 0, { mover: seat, drawn, skipped, noteOn });
    if (game.you) makeCardsTappable();
    if (hasWon(scene)) byId("stock").before(html("p", { id: "cheer" }, scene.ending.title));
    layOutFans();
    drawTurn();
  });
  document.querySelector("#near .fan").scrollTop = scrolled;
  drawCaption(scene);
  byId("scores").hidden = !scene.goal;
  const goal = html("small", {}, withNumber(words.goal, scene.goal));
  update("scores", withNumber(words.round, scene.round), " ", goal);
}

byId("caption").addEventListener("click", () => game && showMoves());
byId("scores").addEventListener("click", showScores);
