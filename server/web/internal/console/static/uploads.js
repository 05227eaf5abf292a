"use strict";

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
