// The game that the page holds. Each of its scenes comes as what differs from the one before.

const game = JSON.parse(byId("game").textContent);

game.frames.forEach((frame, index) => {
  const before = game.frames[index - 1]?.scene;
  const places = frame.scene.places.map((place, seat) => ({ ...before?.places[seat], ...place }));
  frame.scene = { ...before, ...frame.scene, places };
});
Object.assign(faces, game.faces);

const names = game.frames[0].scene.places.map((place) => place.name);
