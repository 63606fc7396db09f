// Hides the fields of each round's form that its chosen format fixes.

function hideFixedFields() {
  for (const choice of document.querySelectorAll("select[data-fixed]")) {
    if (!(choice instanceof HTMLSelectElement)) continue;
    /** @type {Record<string, string[]>} */
    const fixedBy = JSON.parse(choice.dataset.fixed ?? "{}");
    for (const name of Object.values(fixedBy).flat()) {
      const field = choice.form?.querySelector(`.field-${name}`);
      field?.toggleAttribute("hidden", fixedBy[choice.value].includes(name));
    }
  }
}

document.addEventListener("change", hideFixedFields);
addEventListener("pageshow", hideFixedFields);
