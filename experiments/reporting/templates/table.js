// The server sends frames and the legal moves. A move is its pieces to click, and perhaps a button.
const token = new URLSearchParams(location.search).get("token");
let table = { version: "", moves: [] };
let chosen = [];
let hinted = null;
let ticker = null;
let isBusy = false;

async function ask(path, body) {
  const address = `${path}?${new URLSearchParams({ token, have: table.version })}`;
  const sent = body && { method: "POST", body: JSON.stringify({ version: table.version, ...body }) };
  const response = await fetch(address, sent);
  return response.json();
}

// One request at a time, so that answers never cross.
let queue = Promise.resolve();
function send(path, body) {
  if (body) isBusy = true;
  queue = queue.then(async () => {
    try {
      const answer = await ask(path, body);
      if (body || answer.error || byId("message").dataset.isLost) say(answer.error ?? "");
      if (answer.frames) receive(answer);
    } catch {
      say("The table does not answer. Start it again with the same command, and play goes on.", true);
    }
    if (body) isBusy = false;
    document.body.dataset.version = table.version;
  });
}

function say(text, isLost = false) {
  byId("message").textContent = text;
  byId("message").dataset.isLost = isLost ? "yes" : "";
}

function receive(answer) {
  const isNew = answer.version !== table.version;
  const wasAtTheEnd = current >= frames.length - 1;
  const isFollowing = frames.length > 0 && answer.game === table.game && answer.undos === table.undos;
  table = answer;
  if (!isNew && !answer.hint) return;
  [chosen, hinted] = [[], answer.hint ?? null];
  frames.splice(answer.start, frames.length, ...answer.frames);
  writeLog();
  if (!isFollowing || !isNew) show(frames.length);
  else if (wasAtTheEnd) playOn();
  else show(current);
}

function playOn() {
  clearTimeout(ticker);
  const pace = Number(byId("pace").value);
  show(pace ? current + 1 : frames.length);
  const [shown, reading] = [current, Math.min(frames[current].events.length / 3, 3)];
  if (shown < frames.length - 1) {
    ticker = setTimeout(() => current === shown && playOn(), pace * (1 + reading));
  }
}

function play(move) {
  if (!isBusy) send("move", { move: move.move });
}

const open = () => table.moves.filter((move) => chosen.every((spot, at) => move.spots[at] === spot));

function pick(spot) {
  chosen.push(spot);
  const [only, ...others] = open();
  if (others.length === 0 && only.spots.length === chosen.length) {
    chosen.pop();
    play(only);
  } else show(current);
}

function letGo() {
  chosen = [];
  show(current);
}

function button(label, onclick, className = "") {
  return made("button", { onclick, className }, label);
}

afterShowing = () => {
  const isNow = current === frames.length - 1;
  const hint = table.moves.find((move) => move.move === hinted);
  const buttons = [];
  byId("turn").hidden = false;
  byId("undo").disabled = !table.can_undo;
  byId("hint").disabled = !isNow || table.moves.length === 0;
  byId("prompt").textContent = !isNow ? "" : hint ? `Hint: ${hint.says}` : table.prompt;
  if (!isNow) buttons.push(button("Skip to now", keys.End, "skip"));
  else if (table.is_over) buttons.push(button("Another game", () => send("again", {}), "again"));
  for (const move of isNow ? open() : []) {
    // A move that has no piece left to click on this board gets a button.
    if (spots(move.spots[chosen.length]).length === 0) {
      buttons.push(button(move.label, () => play(move), move === hint ? "move hinted" : "move"));
    }
    for (const piece of spots(move.spots[chosen.length])) {
      piece.classList.add("offered");
      piece.setAttribute("tabindex", 0);
    }
  }
  for (const piece of isNow ? chosen.flatMap(spots) : []) piece.classList.add("chosen");
  for (const piece of isNow && hint ? hint.spots.flatMap(spots) : []) piece.classList.add("hinted");
  const first = byId("board").querySelector(".hinted") ?? byId("board").querySelector(".offered");
  first?.scrollIntoView({ block: "nearest" });
  if (isNow && chosen.length > 0) buttons.push(button("Cancel", letGo));
  byId("choices").replaceChildren(...buttons);
};

byId("board").onclick = (event) => {
  const piece = event.target.closest(".offered");
  if (piece) pick(piece.dataset.spot);
  else if (chosen.length > 0) letGo();
};
byId("board").onkeydown = (event) => event.key === "Enter" && byId("board").onclick(event);
byId("undo").onclick = () => send("undo", {});
byId("hint").onclick = () => send("hint", {});
byId("pace").value = localStorage.getItem("pace") ?? byId("pace").value;
byId("pace").onchange = () => localStorage.setItem("pace", byId("pace").value);
Object.assign(keys, { Escape: letGo, u: () => byId("undo").click(), h: () => byId("hint").click() });
send("state");
setInterval(() => isBusy || send("state"), 1000);
