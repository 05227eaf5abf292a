// Lists what is wrong with the page. The tests' texts hold elements of the class "planted", and set window.planted.
(() => {
  const faults = [];
  const none = (selector, fault, unless = () => false) => {
    for (const e of document.querySelectorAll(selector)) if (!unless(e)) faults.push(`${fault}: ${e.outerHTML.slice(0, 120)}`);
  };
  if (window.planted) faults.push("a text has run as script");
  none(".planted, body script, a[href^='javascript:' i]", "a text has become markup");
  none("input:not([type=hidden]), select, textarea", "it has no label", (e) => e.labels.length || e.ariaLabel);
  none("a, button, summary", "it has no name", (e) => e.textContent.trim());
  none(".verdict", "it rests on colour", (e) => /[a-z]{4}/.test(e.textContent));
  none("[id]", "its id is not unique", (e) => document.getElementById(e.id) === e);
  none("[aria-describedby], [aria-labelledby]", "it points nowhere", (e) =>
    document.getElementById(e.getAttribute("aria-describedby") ?? e.getAttribute("aria-labelledby")));
  if (document.querySelectorAll("h1").length !== 1 || !document.title) faults.push("it needs a title and one main heading");
  if (document.documentElement.scrollWidth > document.documentElement.clientWidth) faults.push("it is wider than the screen");
  for (const { name } of performance.getEntriesByType("resource")) {
    if (!name.startsWith(location.origin + "/")) faults.push(`it asks for ${name}`);
  }
  return faults;
})()
