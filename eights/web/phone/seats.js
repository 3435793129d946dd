// Who sits where: the choice of a seat, and what the table says about its people.

let room = { free: [], notices: [], awaited: [] };

function receive(message) {
  const { you, free, notices, awaited, reminded } = message;
  const heard = room.notices.at(-1)?.[0] ?? 0;
  const news = notices.filter(([at]) => at > heard).map(([, text]) => text);
  if (game && news.length) notify(...news);
  const asksWho = !you && (isOpen("seats") || game?.you || (!game && free.length > 0));
  room = { free, notices, awaited, reminded };
  followGame(message);
  if (asksWho) offerSeats();
}

function offerSeats() {
  const seats = room.free.map((name) =>
    button(named(name), () => ask("sit", { name }), { class: "main" }),
  );
  const about = seats.length ? words.pick_a_name : words.no_free_seat;
  openSheet("seats", words.who_are_you, [paragraph(about), seats], words.just_watch);
}

// For the sheet with all that is seldom needed.
const seatActions = () => !game.you && button(words.sit_down, offerSeats);

// What stands beside a person's name.
function noteOn({ name }) {
  if (name === game.you) return words.you;
  return room.free.includes(name) ? words.away : room.reminded?.includes(name) && words.reminded;
}

function waitingFor(name) {
  if (room.free.includes(name)) return words.waiting_to_sit;
  return room.awaited.includes(name) ? words.waiting_at_end : words.waiting;
}
