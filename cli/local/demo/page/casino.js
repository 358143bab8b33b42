// All that a casino's page needs is `launch` and the listener for messages. The rest shows what goes on behind them.

const UNIT = 100_000;
const MESSAGES_KEPT = 30;
const EXPLANATIONS = {
  well: "It answers at once. Play a hand, and open a call below to read it.",
  slow: "It takes two seconds. No card is dealt until the bet is confirmed.",
  "losing-answers":
    "It books each transaction and drops the line. Croupier rolls the bet back, until it hears that it has.",
  "failing-wins": "It takes bets and answers wins with 503. Croupier sends each win again under the same id.",
  "refusing-wins":
    "It refuses wins, even of nothing, which leaves them stuck. Make it well, then retry them in the back office, under Casinos.",
  down: "It answers everything with 503. Bets are refused, and what is owed waits until the wallet is well.",
};

const element = (id) => document.getElementById(id);
const frame = element("game");
let casino = { players: [], calls: [] };
let game;

const money = (amount, currency) => (amount / UNIT).toLocaleString("en", { style: "currency", currency });

/** Asks the casino's own server, which holds the key that signs its requests to Croupier. */
async function act(type, fields) {
  element("notice").textContent = "";
  const body = JSON.stringify({ type, user: element("player").value, ...fields });
  const response = await fetch("actions", { method: "POST", body });
  const answer = await response.json();
  if (response.ok) return answer;
  throw new Error(answer.error);
}

/** Shows a game, or with no code the lobby. */
async function launch(code) {
  game = code;
  const url = code ? (await act("launch", { game: code })).url : "about:blank";
  // Put back, the frame loads anew even when only the fragment of its address has changed.
  frame.remove();
  frame.src = url;
  element("lobby").before(frame);
  frame.hidden = !code;
  element("lobby").hidden = Boolean(code);
  element("pause").ariaPressed = false;
  for (const button of element("games").children) button.ariaPressed = button.value === code;
}

const tellGame = (type) => game && frame.contentWindow.postMessage({ type }, new URL(frame.src).origin);

async function deposit() {
  await act("deposit");
  tellGame("refresh-balance");
}

addEventListener("message", ({ source, origin, data }) => {
  if (source !== frame.contentWindow || origin !== new URL(frame.src).origin || data?.source !== "croupier") return;
  showMessage(data);
  if (data.type === "lobby") launch(undefined);
  if (data.type === "deposit") deposit();
  if (data.type === "session-expired")
    element("notice").textContent = "The session has ended. Choose a game to start another.";
});

function showMessage({ source: _, type, ...fields }) {
  const item = document.createElement("li");
  item.append(Object.assign(document.createElement("b"), { textContent: type }), ` ${JSON.stringify(fields)}`);
  element("messages").prepend(item);
  element("messages").children[MESSAGES_KEPT]?.remove();
}

function callItem({ number, at, path, request, outcome, kind, user, amount, round }) {
  const item = element("call").content.firstElementChild.cloneNode(true);
  const write = (selector, text) => Object.assign(item.querySelector(selector), { textContent: text });
  const { currency } = casino.players.find((player) => player.user === user) ?? {};
  Object.assign(item.dataset, { number, kind, ok: outcome.isOk && !outcome.isLost });
  write("time", new Date(at).toLocaleTimeString("en-GB"));
  write(".kind", kind);
  write(".amount", currency && amount !== undefined ? money(amount, currency) : "");
  write(".status", outcome.isLost ? "answer lost" : outcome.said);
  write("pre", `POST ${path}\n${JSON.stringify(request, null, 2)}\n\n${JSON.stringify(outcome.body, null, 2)}`);
  item.querySelector("button").hidden = !round;
  item.querySelector("button").onclick = async () =>
    open((await act("show-round", { user, round })).url, "_blank", "noopener");
  return item;
}

function show() {
  const { players, condition, calls } = casino;
  const select = element("player");
  if (select.length === 0)
    select.append(...players.map(({ user, currency }) => new Option(`${user} · ${currency}`, user)));
  const { balance, currency } = players[select.selectedIndex];
  element("balance").textContent = money(balance, currency);
  element("conditions").querySelector(`[value=${condition}]`).checked = true;
  element("explanation").textContent = EXPLANATIONS[condition];
  // Only new calls are added, so that one which is open stays open.
  const list = element("calls");
  const newest = Number(list.firstElementChild?.dataset.number ?? 0);
  list.prepend(...calls.filter(({ number }) => number > newest).map(callItem));
  while (list.children.length > calls.length) list.lastElementChild.remove();
}

function showBrand() {
  const { brand, casinos, protocol, hasSessions } = casino;
  element("protocol").textContent = protocol;
  element("logout").hidden = !hasSessions;
  document.title = brand.name;
  for (const [name, colour] of Object.entries(brand.colours))
    document.documentElement.style.setProperty(`--${name}`, colour);
  element("casino").append(...casinos.map(({ name, path }) => new Option(name, path, false, name === brand.name)));
}

/** Shows what a casino tells a supplier in order to be connected. */
async function introduce(refusal) {
  const details = { ...(await act("introduce")), site: location.origin };
  for (const field of element("introduction").querySelectorAll("[name]")) field.value = details[field.name];
  element("introduction").hidden = false;
  element("notice").textContent = refusal.message;
  frame.hidden = true;
}

async function showGames() {
  const games = await act("list-games").catch(introduce);
  if (!games) return;
  for (const { name, id: value } of games) {
    const onclick = () => launch(value);
    element("games").append(Object.assign(document.createElement("button"), { textContent: name, value, onclick }));
  }
  await launch(games[0].id);
}

element("casino").onchange = ({ target }) => location.assign(target.value);
element("deposit").onclick = deposit;
// The game offers them as it opens.
element("free-rounds").onclick = async () => launch((await act("grant-free-rounds")).game);
element("logout").onclick = () => act("logout").then(() => tellGame("refresh-balance"));
element("conditions").onchange = ({ target }) => act("set-condition", { condition: target.value });
element("pause").onclick = ({ target }) => {
  target.ariaPressed = target.ariaPressed !== "true";
  tellGame(target.ariaPressed === "true" ? "pause" : "resume");
};
element("player").onchange = () => {
  show();
  launch(game);
};
addEventListener("unhandledrejection", ({ reason }) => {
  element("notice").textContent = reason.message;
});

const events = new EventSource("events");
events.addEventListener("open", () => element("calls").replaceChildren());
events.addEventListener("message", ({ data }) => {
  casino = JSON.parse(data);
  show();
});
events.addEventListener("message", showBrand, { once: true });
events.addEventListener("message", showGames, { once: true });
