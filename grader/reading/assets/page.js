// A page is complete without this script, but for its links to other releases' lessons.
"use strict";

const TOP = new URL("..", document.currentScript.src);

function run(path) {
  document.head.append(Object.assign(document.createElement("script"), { src: new URL(path, TOP) }));
}

// A page on disk may not fetch or list files, but it may run a script, if that is there.
function lookFor(signs) {
  const listed = [...document.querySelectorAll("nav [data-sign]")].map((item) => item.dataset.sign);
  signs.filter((sign) => !listed.includes(sign)).forEach(run);
}

function arrived([name, number, title]) {
  for (const link of document.querySelectorAll("a[data-exercise]")) {
    if (link.dataset.exercise === name) link.href = link.dataset.address;
  }
  const list = document.querySelector("nav ol");
  const item = document.querySelector("template").content.firstElementChild.cloneNode(true);
  item.dataset.name = name;
  item.querySelector("a").href = new URL(`${encodeURIComponent(name)}/index.html`, TOP);
  item.querySelector(".number").textContent = number;
  item.querySelector(".title").textContent = title;
  list.insertBefore(item, [...list.children].find((each) => each.dataset.name > name) ?? null);
}

// While `grader read` is checking and drawing, which takes less than a minute.
if (document.body.dataset.news) {
  const timer = setInterval(() => run(`${document.body.dataset.news}?${Date.now()}`), 1000);
  setTimeout(() => clearInterval(timer), 60000);
}

const current = document.querySelector("nav [aria-current]");
if (current?.offsetTop > innerHeight / 2) current.closest("nav").scrollTop = current.offsetTop - 120;
