// A list whose items stay on the page from one drawing to the next, so that only what changes moves.

/**
 * @template {{key: string}} Row
 * @param {HTMLElement} list
 * @param {Row[]} rows
 * @param {(row: Row) => HTMLElement} create
 * @returns {HTMLElement[]} Each row's item.
 */
export function keepItems(list, rows, create) {
  const old = new Map([...list.children].map((item) => [item.getAttribute("data-key"), item]));
  const items = rows.map((row) => /** @type {HTMLElement} */ (old.get(row.key) ?? create(row)));
  for (const item of old.values()) if (!items.some((kept) => kept === item)) item.remove();
  items.forEach((item, index) => {
    item.dataset.key = rows[index].key;
    if (list.children[index] !== item) list.insertBefore(item, list.children[index] ?? null);
  });
  return items;
}
