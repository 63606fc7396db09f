// Offers only the shelves that the chosen language has.

function offerShelves() {
  for (const shelves of document.querySelectorAll("select[data-shelves]")) {
    const language = shelves instanceof HTMLSelectElement && shelves.form?.elements.namedItem("language");
    if (!(shelves instanceof HTMLSelectElement && language instanceof HTMLSelectElement)) continue;
    /** @type {string[]} */
    const stocked = JSON.parse(shelves.dataset.shelves ?? "{}")[language.value] ?? [];
    for (const option of shelves.options) {
      option.hidden = option.disabled = option.value !== "" && !stocked.includes(option.value);
    }
    if (shelves.selectedOptions[0]?.disabled) shelves.value = "";
  }
}

document.addEventListener("change", offerShelves);
addEventListener("pageshow", offerShelves);
