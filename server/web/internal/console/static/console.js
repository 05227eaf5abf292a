"use strict";

for (const time of document.querySelectorAll("time:not(.as-stated)")) {
  time.title = time.textContent;
  time.textContent = new Date(time.dateTime).toLocaleString([], {
    year: "numeric", month: "short", day: "numeric", hour: "2-digit", minute: "2-digit", timeZoneName: "short",
  });
}

for (const page of document.querySelectorAll(".whole")) {
  page.scrollTop = page.querySelector("mark").offsetTop - page.clientHeight / 4;
}

// follow asks for a resource until isDone says so, and then shows the page anew. It outlasts a restart of the server.
async function follow(url, isDone) {
  for (let pause = 300; ; pause = Math.min(pause * 1.3, 3000)) {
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

const run = document.querySelector("[data-run]");
if (run) {
  follow(run.dataset.run, ({ status, progress, notes }) => {
    const bar = run.querySelector("progress");
    if (progress?.stage) say("stage", progress.stage);
    if (progress?.total > 1) Object.assign(bar, { max: progress.total, value: progress.done });
    else bar.removeAttribute("value");
    say("notes", (notes ?? []).join(" "));
    return status !== "running";
  });
}

const watch = document.querySelector("[data-watch]");
if (watch) follow(watch.dataset.watch, ({ ticks }) => ticks > Number(watch.dataset.ticks));
