// Draws the sheet's own cards. Each state is the card in force and the cards drawn since the shuffle.
const dealer = document.getElementById("dealer");
const cards = [...document.querySelectorAll(".card")];
const storeKey = `dinobot ${dealer.dataset.deck} ${location.pathname}${location.hash}`;
let states = [{ card: null, drawn: [] }];

function element(tag, ...children) {
  const made = document.createElement(tag);
  made.append(...children);
  return made;
}

function helpFor(action) {
  const about = document.querySelectorAll(`#rules [data-about~="${action.replace(" ", "_")}"]`);
  return [...about].map((one) => {
    const copy = element("div");
    copy.append(...one.cloneNode(true).childNodes);
    return copy;
  });
}

function show() {
  const { card, drawn } = states.at(-1);
  const parts = [dealer.dataset.none];
  if (card !== null) {
    parts[0] = cards[card].querySelector(".arrow").cloneNode(true);
    cards[card].querySelectorAll("li").forEach((line, index) => {
      const summary = element("summary", `${index + 1}. ${line.textContent}`);
      parts.push(element("details", summary, element("div", ...helpFor(line.dataset.action))));
    });
  }
  document.getElementById("drawn").replaceChildren(...parts);
  document.getElementById("piles").textContent = dealer.dataset.piles
    .replace("{left}", cards.length - drawn.length)
    .replace("{discards}", drawn.length);
  document.getElementById("undo").disabled = states.length === 1;
}

function change(edit) {
  edit(states.at(-1));
  states = states.slice(-200);
  try {
    localStorage.setItem(storeKey, JSON.stringify(states));
  } catch {
    // A private window keeps nothing.
  }
  show();
}

document.getElementById("draw").onclick = () =>
  change((state) => {
    const drawn = state.drawn.length === cards.length ? [] : state.drawn;
    const left = [...cards.keys()].filter((number) => !drawn.includes(number));
    const card = left[Math.floor(Math.random() * left.length)];
    states.push({ card, drawn: [...drawn, card] });
  });
document.getElementById("undo").onclick = () => change(() => states.pop());
document.getElementById("reshuffle").onclick = () =>
  change(({ card }) => states.push({ card, drawn: [] }));

try {
  states = JSON.parse(localStorage.getItem(storeKey)) ?? states;
} catch {
  // Nor can it be read.
}
dealer.hidden = false;
show();
