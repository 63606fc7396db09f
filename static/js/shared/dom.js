/** @param {string} id */
export function byId(id) {
  const found = document.getElementById(id);
  if (!found) throw new Error(`The page has no #${id}`);
  return found;
}

/**
 * Children that are strings go in as text, never as markup.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {string} className
 * @param {(Node | string)[]} children
 */
export function make(tag, className, ...children) {
  const element = document.createElement(tag);
  if (className) element.className = className;
  element.append(...children);
  return element;
}

/**
 * Runs a class's animation from its start, even if it has run before.
 * @param {HTMLElement} element
 * @param {string} className
 */
export function replay(element, className) {
  element.classList.remove(className);
  void element.offsetWidth;
  element.classList.add(className);
}

/**
 * Fills an element with one of the server's own fragments. False if that could not be fetched.
 * @param {HTMLElement} element
 * @param {string} url
 */
export async function fill(element, url) {
  const response = await fetch(url).catch(() => null);
  if (response?.ok) element.innerHTML = await response.text();
  return Boolean(response?.ok);
}

/**
 * A fetch that rejects when its time is up, even if the body is still arriving. Safari 15 has no AbortSignal.timeout.
 * @param {string} url
 * @param {RequestInit} options
 * @param {number} timeoutMs
 */
export function fetchWithin(url, options, timeoutMs) {
  const controller = new AbortController();
  setTimeout(() => controller.abort(), timeoutMs);
  return fetch(url, { ...options, signal: controller.signal });
}
