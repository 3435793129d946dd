// Who sits where: the choice of a seat, and what the table says about its people.

let room = { free: [], notices: [], awaited: [] };

function receive(message) {
  const { you, free, notices, awaited } = message;
  const heard = room.notices.at(-1)?.[0] ?? 0;
  const news = notices.filter(([at]) => at > heard).map(([, text]) => text);
  if (game && news.length) notify(...news);
  const asksWho = !you && (isOpen("seats") || game?.you || (!game && free.length > 0));
  room = { free, notices, awaited };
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

// What stands beside a person's name.
const noteOn = ({ name }) =>
  name === game.you ? words.you : room.free.includes(name) && words.away;

function waitingFor(name) {
  if (room.free.includes(name)) return words.waiting_to_sit;
  return room.awaited.includes(name) ? words.waiting_at_end : words.waiting;
}
