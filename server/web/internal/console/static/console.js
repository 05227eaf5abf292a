"use strict";

// Keep this before anything changes the page: a refresh is compared with what the server sent.
const live = document.querySelector("[data-live]");
let served = live?.innerHTML;

function localTime(date) {
  return date.toLocaleString([], { year: "numeric", month: "short", day: "numeric", hour: "2-digit", minute: "2-digit", timeZoneName: "short" });
}

function showLocalTimes(part) {
  for (const time of part.querySelectorAll("time:not(.as-stated)")) {
    time.title = time.textContent;
    time.textContent = localTime(new Date(time.dateTime));
  }
}

showLocalTimes(document);

// A double tap sends a form once. The form works again after a moment, since the browser may have been stopped.
const sent = new WeakSet();
document.addEventListener("submit", (event) => {
  if (sent.has(event.target)) return event.preventDefault();
  sent.add(event.target);
  setTimeout(() => sent.delete(event.target), 3000);
});

for (const page of document.querySelectorAll(".whole")) {
  page.scrollTop = page.querySelector("mark").offsetTop - page.clientHeight / 4;
}

const printButton = document.getElementById("print");
if (printButton) Object.assign(printButton, { hidden: false, onclick: () => print() });

// follow asks for a resource until isDone says so, and then shows the page anew. It outlasts a restart of the server.
async function follow(url, isDone) {
  for (let pause = 300; ; pause = Math.min(pause * 1.3, 1500)) {
    await new Promise((resolve) => setTimeout(resolve, pause));
    const answer = await fetch(url).catch(() => null);
    if ([401, 404].includes(answer?.status) || (answer?.ok && (await answer.json().then(isDone, () => false)))) {
      return location.reload();
    }
  }
}

// say leaves a text that is the same alone, which a screen reader would read out again.
function say(id, text) {
  const element = document.getElementById(id);
  if (element.textContent !== text) element.textContent = text;
}

// showReady puts each verdict that has come in the place of its claim. It leaves alone those that somebody may be reading.
async function showReady() {
  const page = new DOMParser().parseFromString(await (await fetch(location.href)).text(), "text/html");
  for (const fresh of page.querySelectorAll("[data-ready]")) {
    const waiting = document.querySelector(`#${fresh.id}:not([data-ready])`);
    if (!waiting) continue;
    showLocalTimes(fresh);
    waiting.replaceWith(fresh);
  }
  const [ready, all] = ["[data-ready]", "#claims-asked > li"].map((selector) => document.querySelectorAll(selector).length);
  if (ready > 0) say("ready", `Verdicts ready below: ${ready} of ${all}.`);
}

const run = document.querySelector("[data-run]");
if (run) {
  let shown = 0;
  follow(run.dataset.run, async ({ status, progress, notes }) => {
    const bar = run.querySelector("progress");
    if (progress?.stage) say("stage", progress.stage);
    if (progress?.total > 1) Object.assign(bar, { max: progress.total, value: progress.done });
    else bar.removeAttribute("value");
    say("notes", (notes ?? []).join(" "));
    if (progress?.stage === run.dataset.verdictsAt && progress?.done > shown) {
      await showReady().then(() => (shown = progress.done), () => {}); // the next round tries again
    }
    return status !== "running";
  });
}

// A page that is not served over TLS or from this machine has no clipboard, so the answer is also selected.
const copy = document.getElementById("copy");
if (copy) {
  copy.hidden = false;
  copy.addEventListener("click", async () => {
    const text = document.getElementById("copy-text");
    getSelection().selectAllChildren(text);
    const copied = await navigator.clipboard?.writeText(text.textContent).then(() => true, () => false);
    say("copied", copied || document.execCommand("copy") ? "Copied." : "It is selected. Copy it with your keyboard or menu.");
  });
}

// refresh brings the live part up to date, and reports whether the server answered. It leaves a part that is the same alone.
async function refresh() {
  const answer = await fetch(location.href, { signal: AbortSignal.timeout(30000) });
  if ([401, 404].includes(answer.status)) location.reload();
  const page = new DOMParser().parseFromString(await answer.text(), "text/html");
  const fresh = page.querySelector("[data-live]");
  if (!answer.ok || !fresh) return false;
  if (fresh.innerHTML === served) return true;

  served = fresh.innerHTML;
  const focused = live.contains(document.activeElement) ? document.activeElement : null;
  showLocalTimes(fresh);
  live.replaceChildren(...fresh.childNodes);
  document.title = page.title;
  if (focused) {
    const isSame = (e) => (focused.id ? e.id === focused.id : e.href === focused.href);
    [...live.querySelectorAll("a, button")].find(isSame)?.focus({ preventScroll: true });
  }
  return true;
}

// stayLive refreshes every ten seconds, sooner while a tick is awaited, and at once when the tab comes back into view.
async function stayLive() {
  for (let shownAt = new Date(); ; ) {
    await new Promise((resolve) => {
      setTimeout(resolve, live.querySelector("[data-watch]") ? 1000 : 10000);
      document.onvisibilitychange = resolve;
    });
    const answered = await refresh().catch(() => false);
    if (answered) shownAt = new Date();
    say("shown-at", localTime(shownAt));
    document.getElementById("offline").hidden = answered;
  }
}

if (live) stayLive();

// The server cannot keep more than 64 MiB of a form's files. This says so before they are sent.
for (const form of document.querySelectorAll("form:has(input[type=file])")) {
  const inputs = [...form.querySelectorAll("input[type=file]")];
  form.addEventListener("change", () => {
    let room = 64 * 2 ** 20;
    for (const input of inputs) {
      const over = [...input.files].find((file) => (room -= file.size) < 0);
      input.setCustomValidity(over ? `${over.name} does not fit into the 64 MiB that one form takes. Choose fewer or smaller files.` : "");
    }
  });
}
