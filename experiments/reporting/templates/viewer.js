// Frame 0 is the set-up, and frame N the board after N moves. Only boards are inserted as HTML.
const byId = (id) => document.getElementById(id);
const frames = game.frames;
let current = 0;
let afterShowing = () => {};

function made(tag, properties, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

function shape(tag, attributes, text = "") {
  const element = document.createElementNS(byId("graph").namespaceURI, tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  element.textContent = text;
  return element;
}

const items = (lines) => lines.map((line) => made("li", {}, line));
const spots = (name) => [...byId("board").querySelectorAll(`[data-spot="${name}"]`)];
const nameOf = (seat) => game.names[seat] + (game.labels[seat] ? ` · ${game.labels[seat]}` : "");

function drawGraph() {
  const all = frames.flatMap((frame) => frame.scores);
  const [least, most] = [Math.min(0, ...all), Math.max(1, ...all)];
  const x = (step) => 24 + (292 * step) / Math.max(frames.length - 1, 1);
  const y = (score) => 102 - (94 * (score - least)) / (most - least);
  const lines = game.names.map((_, seat) => {
    // A score is null while the viewer cannot know it.
    const points = frames.flatMap(({ scores }, step) =>
      scores[seat] === null ? [] : `${x(step)},${y(scores[seat])}`,
    );
    return shape("polyline", { class: `seat-${seat}`, points: points.join(" ") });
  });
  const ticks = [least, most].map((score) => shape("text", { x: 0, y: y(score) + 3 }, score));
  const cursor = shape("line", { x1: x(current), x2: x(current), y1: 2, y2: 108 });
  byId("graph").replaceChildren(...ticks, ...lines, cursor);
  byId("legend").replaceChildren(
    ...game.names.map((_, seat) =>
      made(
        "button",
        { className: `seat-${seat}`, title: "Its next move", onclick: () => nextMoveOf(seat) },
        `${nameOf(seat)}: ${frames[current].scores[seat] ?? "?"}`,
      ),
    ),
  );
}

function writeLog() {
  const unit = game.unit[0].toUpperCase() + game.unit.slice(1);
  const lines = frames.flatMap((frame, step) => {
    const onclick = () => show(step);
    const properties = { id: `log-${step}`, className: `seat-${frame.seat}`, onclick };
    const line = made("li", properties, frame.says, made("small", {}, frame.events.join(" ")));
    if (frame.length === frames[step - 1]?.length) return [line];
    return [made("li", { className: "heading", onclick }, `${unit} ${frame.length}`), line];
  });
  byId("log").replaceChildren(...lines);
  byId("step").max = frames.length - 1;
}

function show(step) {
  current = Math.max(0, Math.min(frames.length - 1, step));
  const frame = frames[current];
  const isWhole = typeof frame.board === "string";
  byId("board").innerHTML = isWhole ? frame.board : frame.board.map((n) => game.pieces[n]).join("");
  for (const who of document.querySelectorAll(".who")) who.textContent = nameOf(who.dataset.seat);
  for (const piece of frame.marks.flatMap(spots)) piece.classList.add("marked");
  if (current > 0) spots(frame.marks[0])[0]?.scrollIntoView({ block: "nearest" });
  byId("move").textContent = frame.says;
  byId("why").textContent = frame.why;
  byId("events").replaceChildren(...items(frame.events));
  byId("reasons").replaceChildren(...items(frame.reasons));
  byId("sieve").hidden = frame.reasons.length === 0;
  if (byId("step")) {
    byId("step").value = current;
    byId("count").textContent = `${current}/${frames.length - 1}`;
    byId("log").querySelector(".current")?.classList.remove("current");
    byId(`log-${current}`).classList.add("current");
    byId("log").scrollTop = byId(`log-${current}`).offsetTop - 120;
    drawGraph();
  }
  afterShowing();
}

function nextMoveOf(seat) {
  const step = frames.findIndex((frame, later) => later > current && frame.seat === seat);
  if (step > 0) show(step);
}

function nextRound() {
  const step = frames.findIndex((frame) => frame.length > frames[current].length);
  show(step < 0 ? frames.length : step);
}

function lastRound() {
  const length = frames[Math.max(current - 1, 0)].length;
  show(frames.findIndex((frame) => frame.length === length));
}

const keys = {
  ArrowLeft: () => show(current - 1),
  ArrowRight: () => show(current + 1),
  PageUp: lastRound,
  PageDown: nextRound,
  Home: () => show(0),
  End: () => show(frames.length),
  n: () => nextMoveOf(frames[current].seat ?? 0),
};

if (byId("step")) {
  byId("back").onclick = keys.ArrowLeft;
  byId("next").onclick = keys.ArrowRight;
  byId("back-round").onclick = lastRound;
  byId("next-round").onclick = nextRound;
  byId("step").oninput = (event) => show(Number(event.target.value));
  byId("graph").onclick = (event) => {
    const box = byId("graph").getBoundingClientRect();
    const across = ((320 * (event.clientX - box.left)) / box.width - 24) / 292;
    show(Math.round(across * (frames.length - 1)));
  };
  document.onkeydown = (event) => {
    const act = keys[event.key] ?? keys[event.key.toLowerCase()];
    const isForOthers = event.ctrlKey || event.metaKey || event.altKey || event.target.id === "pace";
    if (!act || isForOthers || frames.length === 0) return;
    event.preventDefault();
    act();
  };
}

function showReplay() {
  const named = () => Number(/^#(\d+)$/.exec(location.hash)?.[1] ?? 0);
  if (byId("step")) writeLog();
  show(named());
  // A notebook's frame has no address of its own to keep the step in.
  if (location.protocol !== "about:") {
    afterShowing = () => history.replaceState(null, "", `#${current}`);
    window.onhashchange = () => show(named());
  }
}
