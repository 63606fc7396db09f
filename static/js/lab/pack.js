// Prints the worksheet or its key alone. The browser's own Print gives both.

for (const button of document.querySelectorAll("button[data-print]")) {
  button.addEventListener("click", () => {
    document.body.dataset.printing = button.getAttribute("data-print") ?? "";
    window.print();
  });
}

window.addEventListener("afterprint", () => delete document.body.dataset.printing);
