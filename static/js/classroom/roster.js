// Ticking many pupils at once.

for (const form of document.querySelectorAll("form[data-roster]")) {
  const boxes = [...form.querySelectorAll("input")].filter((input) => input.type === "checkbox");
  form.querySelector("[data-tick-all]")?.addEventListener("click", () => {
    const allWereTicked = boxes.every((box) => box.checked);
    for (const box of boxes) box.checked = !allWereTicked;
  });
  // In one field, since the server takes at most a thousand.
  form.addEventListener("formdata", (event) => {
    const { formData } = /** @type {FormDataEvent} */ (event);
    formData.set("pupil", formData.getAll("pupil").join(" "));
  });
}
