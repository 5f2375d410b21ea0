// The list beside the map, the search, and what the pointer does. Other people's text only ever becomes text nodes.

const count = (number, one, many = `${one}s`) => `${number.toLocaleString("en")} ${number === 1 ? one : many}`;
const folded = (text) => text.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase();

function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

function row(colour, text, aside, onclick) {
  const dot = element("i", {});
  dot.style.background = colour;
  const [main, minor] = [text, aside].map((part) => element("bdi", {}, part));
  return element("button", { className: "row", title: text, onclick }, dot, main, element("small", {}, minor));
}

const communityRow = (community) =>
  row(community.colour, community.label, community.size.toLocaleString("en"), () => select(community));
const accountRow = (account) =>
  row(account.home.colour, account.name || account.title, account.name ? account.title : "", () =>
    select(account.home, [account]),
  );
const tieRow = ({ from, to, weight }) =>
  row(from.home.colour, `${from.title} – ${to.title}`, weight.toFixed(2), () => select(from.home, [from, to]));

// A long list is shown a part at a time.
function section(id, title, items, toRow, first) {
  if (!items.length) return "";
  const more = element("button", { className: "step" });
  const list = element("section", { id }, element("h3", {}, title), more);
  let shown = 0;
  const extend = (step) => {
    more.before(...items.slice(shown, (shown += step)).map(toRow));
    more.textContent = `Show more (${(items.length - shown).toLocaleString("en")})`;
    more.hidden = shown >= items.length;
  };
  more.onclick = () => extend(200);
  extend(first);
  return list;
}

function showPanel(...parts) {
  byId("panel").replaceChildren(...parts);
  byId("panel").scrollTop = 0;
}

function select(community, marked = []) {
  const already = community === state.community;
  Object.assign(state, { community, marked });
  if (already) return redraw();
  const unnamed = community.size - community.members.length;
  showPanel(
    element("button", { className: "step", id: "back", onclick: showAll }, "‹ Back"),
    element("h2", {}, element("bdi", {}, community.label)),
    element("p", {}, `${community.community} · ${count(community.size, "account")}${unnamed ? `, ${unnamed} unnamed` : ""}`),
    section("members", "Members, most central first", community.members, accountRow, 8),
    section("ties", "Strongest ties", community.ties, tieRow, 6),
    section("related", "Closest communities", community.links.map((link) => link.to), communityRow, 5),
  );
  flyTo(framing([community], 1.45));
}

function search() {
  const wanted = folded(byId("search").value.trim());
  Object.assign(state, { community: null, marked: [], matches: null });
  redraw();
  if (!wanted) return showPanel(section("communities", "Largest first", communities, communityRow, 60));
  const topics = communities.filter((it) => it.community === wanted || (it.key ??= folded(it.label)).includes(wanted));
  const people = accounts.filter((it) => (it.key ??= folded(`${it.title} ${it.account} ${it.name} `)).includes(wanted));
  const isExact = (account) => account.key.startsWith(`${wanted} `) || account.key.startsWith(`@${wanted} `);
  state.matches = new Set([...topics, ...people.map((account) => account.home)]);
  showPanel(
    section("communities", count(topics.length, "community", "communities"), topics, communityRow, 10),
    section("accounts", count(people.length, "account"), people.sort((a, b) => isExact(b) - isExact(a)), accountRow, 40),
    state.matches.size ? "" : element("h3", {}, "Nothing matches"),
  );
}

function showAll() {
  search();
  flyTo(framing(communities, 1.1));
}

let dragged = 0;
canvas.onpointerdown = (event) => {
  dragged = 0;
  canvas.setPointerCapture(event.pointerId);
};
canvas.onpointermove = (event) => {
  const tip = byId("tip");
  const { community, account } = event.buttons ? {} : pointedAt(event);
  tip.hidden = !community;
  canvas.style.cursor = community ? "pointer" : "";
  if (community) {
    tip.textContent = account ? `${account.name} ${account.title}` : `${community.label} · ${count(community.size, "account")}`;
    tip.style.left = `${Math.min(event.offsetX + 14, view.width - tip.offsetWidth)}px`;
    tip.style.top = `${Math.min(event.offsetY + 16, view.height - tip.offsetHeight)}px`;
  } else if (event.buttons) {
    dragged += Math.hypot(event.movementX, event.movementY);
    view.x -= event.movementX / view.scale;
    view.y -= event.movementY / view.scale;
    flight = null;
    redraw();
  }
};
canvas.onpointerleave = () => (byId("tip").hidden = true);
canvas.onclick = (event) => {
  if (dragged > 4) return;
  const { community, account } = pointedAt(event);
  if (community) select(community, account ? [account] : []);
  else search();
};
canvas.onwheel = (event) => {
  event.preventDefault();
  zoom(Math.exp(-event.deltaY / (event.deltaMode ? 15 : 400)), event.offsetX, event.offsetY);
};
byId("in").onclick = () => zoom(1.6);
byId("out").onclick = () => zoom(1 / 1.6);
byId("fit").onclick = showAll;
byId("search").oninput = search;
byId("search").onkeydown = (event) => event.key === "Enter" && byId("panel").querySelector(".row")?.click();
document.onkeydown = (event) => event.key === "Escape" && showAll();

new ResizeObserver(() => {
  const first = !view.width;
  Object.assign(view, { width: canvas.clientWidth, height: canvas.clientHeight });
  Object.assign(canvas, { width: view.width * devicePixelRatio, height: view.height * devicePixelRatio });
  if (first) Object.assign(view, framing(communities, 1.1));
  draw();
}).observe(canvas);

const total = communities.reduce((sum, community) => sum + community.size, 0);
byId("summary").textContent = `${count(total, "account")} in ${count(communities.length, "community", "communities")}`;
search();
