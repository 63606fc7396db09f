/**
 * Makes a button copy a field. The clipboard API is missing over plain http, where the old command still works.
 * @param {HTMLElement} button
 * @param {HTMLInputElement | HTMLTextAreaElement} field
 */
export function copyOnClick(button, field) {
  const label = button.textContent;
  button.addEventListener("click", () => {
    field.select();
    button.textContent = document.execCommand("copy") ? "Copied" : "Copy it by hand";
    setTimeout(() => (button.textContent = label), 2000);
  });
}
