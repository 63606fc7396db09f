// A form that comes back refused starts at the field to put right.

const field = document.querySelector("[aria-invalid=true]");
if (field instanceof HTMLElement) field.focus();
