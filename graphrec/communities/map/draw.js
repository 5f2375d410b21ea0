// The data, and the canvas that shows it. Only what is in view and large enough to see is drawn.
"use strict";

const byId = (id) => document.getElementById(id);
const data = JSON.parse(byId("data").textContent);
const records = (columns) => {
  const names = Object.keys(columns);
  return columns[names[0]].map((_, i) => Object.fromEntries(names.map((name) => [name, columns[name][i]])));
};

const GOLDEN_ANGLE = Math.PI * (3 - Math.sqrt(5));
const communities = records(data.communities);
const accounts = records(data.accounts);
const oneIsland = communities.every((community) => community.island === 0);
communities.forEach((community, i) => {
  const hue = (250 + (oneIsland ? i : community.island) * 137.5) % 360;
  Object.assign(community, { hue, colour: `oklch(0.78 0.13 ${hue})`, members: [], ties: [], links: [] });
});
for (const account of accounts) {
  // A sunflower's spiral, with the most central accounts in the middle.
  const home = (account.home = communities[account.community]);
  const place = home.members.push(account) - 1;
  account.x = home.x + Math.sqrt(place + 0.3) * Math.cos(place * GOLDEN_ANGLE);
  account.y = home.y + Math.sqrt(place + 0.3) * Math.sin(place * GOLDEN_ANGLE);
  account.dot = 0.3 + 0.28 * (1 - Math.sqrt(place / home.size));
  account.title = account.handle ? `@${account.handle}` : account.account;
}
for (const { source, target, weight } of records(data.ties)) {
  accounts[source].home.ties.push({ from: accounts[source], to: accounts[target], weight });
}
for (const { source, target, weight } of records(data.links)) {
  communities[source].links.push({ to: communities[target], weight });
}

const canvas = byId("map");
const pen = canvas.getContext("2d");
const view = { x: 0, y: 0, scale: 1, width: 0, height: 0 };
const state = { community: null, marked: [], matches: null };
const screenX = (point) => (point.x - view.x) * view.scale + view.width / 2;
const screenY = (point) => (point.y - view.y) * view.scale + view.height / 2;
const inView = (point, reach) =>
  Math.abs(point.x - view.x) - reach < view.width / 2 / view.scale &&
  Math.abs(point.y - view.y) - reach < view.height / 2 / view.scale;

function framing(discs, margin) {
  const span = (axis) => [
    discs.reduce((least, disc) => Math.min(least, disc[axis] - disc.radius), Infinity),
    discs.reduce((most, disc) => Math.max(most, disc[axis] + disc.radius), -Infinity),
  ];
  const [[left, right], [top, bottom]] = [span("x"), span("y")];
  const scale = Math.min(view.width / (right - left) / margin, view.height / (bottom - top) / margin, 60);
  return { x: (left + right) / 2, y: (top + bottom) / 2, scale };
}

let frame = 0;
let flight = null;
function redraw() {
  frame ||= requestAnimationFrame((now) => {
    frame = 0;
    if (flight) {
      const done = Math.min(Math.max((now - flight.start) / flight.duration, 0), 1);
      const eased = done * done * (3 - 2 * done);
      const between = (from, to) => from + (to - from) * eased;
      view.x = between(flight.from.x, flight.to.x);
      view.y = between(flight.from.y, flight.to.y);
      view.scale = 1 / between(1 / flight.from.scale, 1 / flight.to.scale);
      if (done < 1) redraw();
      else flight = null;
    }
    draw();
  });
}

function flyTo(to) {
  const duration = matchMedia("(prefers-reduced-motion)").matches ? 1e-3 : 450;
  flight = { from: { ...view }, to, start: performance.now(), duration };
  redraw();
}

function circle(point, radius) {
  pen.moveTo(screenX(point) + radius, screenY(point));
  pen.arc(screenX(point), screenY(point), radius, 0, 2 * Math.PI);
}

function curve(from, to, colour, width) {
  const bend = { x: (from.x + to.x) / 2 + (to.y - from.y) / 7, y: (from.y + to.y) / 2 - (to.x - from.x) / 7 };
  pen.beginPath();
  pen.moveTo(screenX(from), screenY(from));
  pen.quadraticCurveTo(screenX(bend), screenY(bend), screenX(to), screenY(to));
  Object.assign(pen, { strokeStyle: colour, lineWidth: width });
  pen.stroke();
}

const isLit = (community) =>
  state.community
    ? community === state.community || state.community.links.some((link) => link.to === community)
    : !state.matches || state.matches.has(community);

function drawLinks() {
  const chosen = state.community;
  for (const from of chosen ? [chosen] : communities.slice(0, 250).filter(isLit)) {
    for (const { to, weight } of from.links.slice(0, chosen ? Infinity : 2)) {
      const width = Math.min(0.5 + view.scale / 6, 4) * Math.sqrt(weight / from.links[0].weight);
      curve(from, to, `oklch(0.78 0.13 ${from.hue} / ${chosen ? 0.55 : 0.25})`, width);
    }
  }
}

function drawDisc(community) {
  const dotted = view.scale > 2.6;
  const strength = isLit(community) ? 1 : 0.3;
  pen.beginPath();
  circle(community, community.radius * view.scale);
  pen.fillStyle = `oklch(${0.19 + (dotted ? 0.09 : 0.33) * strength} ${(dotted ? 0.045 : 0.11) * strength} ${community.hue})`;
  pen.fill();
  pen.globalAlpha = strength;
  if (community.radius * view.scale > 2.5) {
    Object.assign(pen, { strokeStyle: community.colour, lineWidth: community === state.community ? 2 : 0.8 });
    pen.stroke();
  }
  if (dotted) {
    pen.fillStyle = community.colour;
    for (const account of community.members) {
      if (!inView(account, 1)) continue;
      pen.beginPath();
      circle(account, account.dot * view.scale * (view.scale > 25 ? 0.7 : 1));
      pen.fill();
    }
  }
  pen.globalAlpha = 1;
}

function drawTies(community) {
  for (const { from, to, weight } of community.ties) {
    curve(from, to, "#ffffff66", 0.4 + (1.4 * weight) / (community.ties[0].weight || 1));
  }
  pen.beginPath();
  for (const account of state.marked) circle(account, Math.max(account.dot * view.scale * 0.7 + 3, 5));
  Object.assign(pen, { strokeStyle: "#fff", lineWidth: 2 });
  pen.stroke();
}

// Labels are offered in order of importance, and one that would cover an earlier one is dropped.
function drawLabels(visible) {
  const taken = [];
  Object.assign(pen, { textAlign: "center", textBaseline: "middle" });
  const write = (whole, x, y, size, weight) => {
    const text = whole.length > 40 ? `${[...whole].slice(0, 36).join("")}…` : whole;
    pen.font = `${weight} ${size}px system-ui, sans-serif`;
    const half = pen.measureText(text).width / 2 + 5;
    if (taken.some((box) => Math.abs(box.x - x) < box.half + half && Math.abs(box.y - y) < size + 6)) return;
    taken.push({ x, y, half });
    pen.fillStyle = "#0c101bc0";
    pen.beginPath();
    pen.roundRect(x - half, y - size * 0.75, 2 * half, size * 1.45, size / 2);
    pen.fill();
    pen.fillStyle = "#f4f6fb";
    pen.fillText(text, x, y);
  };
  const name = (account) =>
    write(account.title, screenX(account), screenY(account) + account.dot * view.scale * 0.7 + 10, 12, 400);
  state.marked.forEach(name);
  visible.filter(isLit).slice(0, 120).forEach((community, rank) => {
    const reach = community.radius * view.scale;
    if (reach < 24 && rank >= 45) return;
    const above = community === state.community || reach > 150;
    const terms = community.label.split(", ");
    while (terms.length > 1 && !above && terms.join(", ").length * 5 > reach) terms.pop();
    const text = terms.join(", ");
    write(text, screenX(community), screenY(community) - (above ? reach + 14 : 0), Math.min(11 + reach / 20, 17), 600);
  });
  if (state.community && view.scale > 12) {
    state.community.members.filter((account) => inView(account, 0)).slice(0, view.scale > 30 ? 200 : 12).forEach(name);
  }
}

function draw() {
  pen.setTransform(devicePixelRatio, 0, 0, devicePixelRatio, 0, 0);
  pen.clearRect(0, 0, view.width, view.height);
  const visible = communities.filter((community) => inView(community, community.radius));
  drawLinks();
  visible.forEach(drawDisc);
  if (state.community) drawTies(state.community);
  drawLabels(visible);
}

function pointedAt({ offsetX, offsetY }) {
  const distance = (point) => Math.hypot(screenX(point) - offsetX, screenY(point) - offsetY) / view.scale;
  const community = communities.find((disc) => distance(disc) <= disc.radius);
  const account = view.scale > 6 && community?.members.find((member) => distance(member) < 0.7);
  return { community, account };
}

function zoom(factor, x = view.width / 2, y = view.height / 2) {
  const scale = Math.min(Math.max(view.scale * factor, framing(communities, 2).scale), 120);
  view.x += (x - view.width / 2) * (1 / view.scale - 1 / scale);
  view.y += (y - view.height / 2) * (1 / view.scale - 1 / scale);
  view.scale = scale;
  flight = null;
  redraw();
}
