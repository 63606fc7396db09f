// Marks each round's form with its chosen format, so that the stylesheet can hide what that format fixes.

function markFormats() {
  for (const choice of document.querySelectorAll(".plan-form [name$=format]")) {
    if (choice instanceof HTMLSelectElement) choice.form?.setAttribute("data-format", choice.value);
  }
}

document.addEventListener("change", markFormats);
addEventListener("pageshow", markFormats);
